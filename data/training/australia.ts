// Australia from 1993 to 2010 and Western Australia in 2017. The sources give only the two-party vote, so each is
// a plurality contest between Labor and the Coalition.

import type { DatasetBuilder, SourceRow } from "../../scripts/data/dataset-builder.ts";
import { makeSeatId } from "../au/aec.ts";
import { findWinner, type PreferentialCount } from "../au/counts.ts";
import { readFederalHistory } from "../au/history.ts";
import { readMidDatePolls } from "../au/polls.ts";
import { DATES, makeDistrictId, readCounts } from "../au/western-australia.ts";
import { isSamePerson } from "../shared/names.ts";
import { writeHistory, writePolls, type Poll, type Shares } from "../shared/polls.ts";
import { requireValue, sumValues } from "../shared/values.ts";
import { findWinningParty, writeContests, type Contest } from "../shared/contests.ts";
import { defineTrainingElection } from "./definition.ts";

/** Polling day, the government, and when that took office. */
const FEDERAL_ELECTIONS = [
  ["1993-03-13", "alp", "1983-03-11"],
  ["1996-03-02", "alp", "1983-03-11"],
  ["1998-10-03", "lib", "1996-03-11"],
  ["2001-11-10", "lib", "1996-03-11"],
  ["2004-10-09", "lib", "1996-03-11"],
  ["2007-11-24", "lib", "1996-03-11"],
  ["2010-08-21", "alp", "2007-12-03"],
] as const;

/** The states of the divisions abolished before 2004. */
const ABOLISHED: Record<string, string> = {
  bonython: "SA",
  burke: "VIC",
  corinella: "VIC",
  namadgi: "ACT",
  "northern-territory": "NT",
};

const splitTwoParty = (labor: number, total = 1): Shares => ({
  alp: labor * total,
  lib: (1 - labor) * total,
});
const toWholeVotes = (labor: number, total: number): Shares => ({
  alp: Math.round(labor * total),
  lib: Math.round((1 - labor) * total),
});

function toTwoPartyPolls(polls: Poll[]): Poll[] {
  return polls.flatMap(({ two_party, ...poll }) =>
    two_party ? [{ ...poll, shares: splitTwoParty(two_party) }] : [],
  );
}

async function readStates(builder: DatasetBuilder): Promise<Map<string, string>> {
  const states = new Map(Object.entries(ABOLISHED));
  for (const year of ["2010", "2007", "2004"]) {
    for (const row of await builder.readTable(`au/fed_results/aec_HouseTppByDivision${year}.csv`, {
      skip: 1,
    }))
      states.set(makeSeatId(row("DivisionNm")), row("StateAb"));
  }
  return states;
}

/** The source gives the Coalition's two-party lead over 50. */
const readLaborShare = (row: SourceRow, column: string) => 0.5 - Number(row(column)) / 100;

function readIncumbent(row: SourceRow, holder: string): NonNullable<Contest["incumbent"]> {
  if (row("Retirement")) return "retired";
  const newMember = row("Sophomore") || row("SophomoreSurge");
  return newMember ? { party: newMember === "ALP" ? "alp" : "lib", firstTerm: true } : { party: holder };
}

async function writeFederalElection(builder: DatasetBuilder): Promise<void> {
  const history = (await readFederalHistory(builder)).filter(({ date }) => date < builder.election.date);
  const earlier = history
    .slice(-2)
    .map(({ name, date }) => ({ name, date }))
    .reverse();
  const last = requireValue(earlier[0], "the previous election");
  const year = builder.election.date.slice(0, 4);
  const rows = await builder.readSheet("au/fed_results/armarium_swings_1993_2019.xlsx", "Data");
  const totals = await builder.readSheet("au/fed_results/armarium_pendulums_1993_2019.xlsx", year);
  const states = await readStates(builder);
  const divisions = rows.filter((row) => row("Election") === year && !row("NonClassicIncumbent"));
  const contests = divisions
    // The source has a second row for Werriwa in 1993; the first is read.
    .filter((row) => divisions.find((other) => other("Division") === row("Division")) === row)
    .map((row): Contest => {
      const isSameDivision = (other: SourceRow) => other("Division") === row("Division");
      const seat = makeSeatId(row("Division"));
      const total = Number(requireValue(totals.find(isSameDivision), seat)("TotalVotes"));
      const notional = readLaborShare(row, "PreElection2pp");
      const previous = rows.find((other) => other("Election") === last.name && isSameDivision(other));
      return {
        seat,
        name: row("Division"),
        region: requireValue(states.get(seat), `the state of ${seat}`),
        votes: toWholeVotes(readLaborShare(row, "Result2pp"), total),
        earlier: [
          toWholeVotes(notional, total),
          previous && toWholeVotes(notional + Number(previous("Swing")) / 100, total),
        ],
        incumbent: readIncumbent(row, notional > 0.5 ? "alp" : "lib"),
      };
    });
  writeContests(builder, contests, earlier);
  const polls = toTwoPartyPolls(await readMidDatePolls(builder, "au/federal_polls_1943_to_2026-08.csv"));
  writePolls(builder, polls, last.date);
  writeHistory(
    builder,
    history.flatMap(({ two_party, government, ...election }) =>
      two_party
        ? [{ ...election, government: government.slice(0, 3), shares: splitTwoParty(two_party) }]
        : [],
    ),
    polls,
  );
}

function getTwoPartyVotes(count: PreferentialCount | undefined): Shares | undefined {
  if (count?.twoParty === undefined) return undefined;
  return toWholeVotes(count.twoParty, sumValues(count.candidates.map(({ final }) => final)));
}

async function writeWesternAustralia(builder: DatasetBuilder): Promise<void> {
  const [result, last] = [await readCounts(builder, 2017), await readCounts(builder, 2013)];
  const layout = await builder.readProjectTable("assets/layouts/wa-2021.csv");
  const contests = layout.flatMap((row): Contest[] => {
    const seat = makeDistrictId(row("district"));
    const [now, before] = [result.get(seat), last.get(seat)];
    const [votes, earlier] = [getTwoPartyVotes(now), getTwoPartyVotes(before)];
    const member = before && findWinner(before);
    if (!now || !votes || !earlier || !member) return [];
    const standsAgain = now.candidates.some((candidate) => isSamePerson(member, candidate));
    const incumbent = standsAgain ? { party: requireValue(findWinningParty(earlier), seat) } : "retired";
    return [{ seat, region: row("region"), continuity: 0.8, votes, earlier: [earlier], incumbent }];
  });
  writeContests(builder, contests, [{ name: "2013", date: DATES[2013] }]);
  const polls = await readMidDatePolls(builder, "au/wa_polls/aef_poll-data-wa_2008_2025.EXTRACT.csv");
  writePolls(builder, toTwoPartyPolls(polls), DATES[2013]);
}

export const AUSTRALIAN_ELECTIONS = [
  ...FEDERAL_ELECTIONS.map(([date, government, since]) =>
    defineTrainingElection(
      {
        id: `au-two-party-${date.slice(0, 4)}`,
        name: `Australia ${date.slice(0, 4)}, two-party vote`,
        family: "au-two-party",
        date,
        parties: ["alp", "lib"],
        government,
        since,
        notes: ["Divisions held by neither Labor nor the Coalition are left out."],
      },
      writeFederalElection,
    ),
  ),
  defineTrainingElection(
    {
      id: "wa-two-party-2017",
      name: "Western Australia 2017, two-party vote",
      family: "au-two-party",
      date: DATES[2017],
      parties: ["alp", "lib", "nat=lib"],
      government: "lib",
      since: "2008-09-23",
      notes: [
        "It holds the districts where Labor met the Coalition at both final counts. The result of 2013 is that of the district of the same or former name, on older boundaries.",
      ],
    },
    writeWesternAustralia,
  ),
];
