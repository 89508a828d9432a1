// Great Britain from 1959 to 1992: each election held on the boundaries of the one before.

import type { DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { regroupShares, writePolls, type Poll } from "../shared/polls.ts";
import { addDays, parseLongDate, parsePercent, requireValue } from "../shared/values.ts";
import {
  ELECTIONS,
  NAMES,
  readHistoricalResults,
  writeBritishHistory,
  type HistoricalResult,
} from "../uk/history.ts";
import { readNationalPolls } from "../uk/polls.ts";
import { writeContests, type Contest } from "../shared/contests.ts";
import { defineTrainingElection } from "./definition.ts";

/** An election's label, then those of up to two before it on the same boundaries. */
const SERIES = [
  ["1959", "1955"],
  ["1964", "1959", "1955"],
  ["1966", "1964", "1959"],
  ["1970", "1966", "1964"],
  ["1974O", "1974F"],
  ["1979", "1974O", "1974F"],
  ["1987", "1983"],
  ["1992", "1987", "1983"],
] as const;

/** Left out: a seat that the Speaker fought then or at an earlier election in the series, or one that was split. */
const EXCLUDED: Record<string, RegExp> = {
  1959: /^Cirencester/,
  1964: /^Cirencester/,
  1966: /^Southampton ?itchen/i,
  1970: /^Southampton ?itchen/i,
  "1974O": /^Wirral$/,
  1979: /^(Wirral|Cardiff West)$/,
  1992: /^Milton Keynes/,
};

/** Sitting or former members in the source's column of others, with the party that they had just left. */
const INDEPENDENTS: Record<string, { defectedFrom?: string }> = {
  "Caithness And Sutherland 1959": { defectedFrom: "con" },
  "Merthyr Tydfil 1970": { defectedFrom: "lab" },
  "Blyth 1974F": {},
  "Blyth 1974O": {},
  "Blyth 1979": {},
  "Lincoln 1974F": {},
  "Lincoln 1974O": {},
};

const POLLBASE_SHEETS = ["55-59", "59-64", "64-66", "66-70"];
/** PollBase gives the first day of fieldwork, or only the month. */
const FIELDWORK_DAYS = 3;

const getElection = (label: string) =>
  requireValue(
    ELECTIONS.find(([other]) => other === label),
    label,
  );

async function readPollsTo1970(builder: DatasetBuilder): Promise<Poll[]> {
  const polls: Poll[] = [];
  for (const sheet of POLLBASE_SHEETS) {
    const rows = await builder.readSheet("uk/polls/PollBase-Q4-2025.xlsx", sheet);
    const electionDay = getElection(`19${sheet.slice(3)}`)[1];
    let year = "";
    for (const row of rows) {
      year = row("Year") || year;
      const [con, lab, ld] = ["Con", "Lab", "LD"].map((column) => parsePercent(row(column)));
      const pollster = row("Polling") || row("Publisher");
      if (!con || !lab || !ld || !row("Month") || pollster === "Result") continue;
      const dated = /^\d{4}-/.test(row(3));
      const start = dated ? row(3) : parseLongDate(`14 ${row("Month").slice(0, 3)} ${year}`);
      if (start >= electionDay) continue;
      const end = requireValue(
        [addDays(start, FIELDWORK_DAYS), addDays(electionDay, -1)].sort()[0],
        "a date",
      );
      polls.push({ pollster, start, end, shares: { con, lab, ld, oth: Math.max(0, 1 - con - lab - ld) } });
    }
  }
  return polls;
}

const findIndependent = ({ name, election }: HistoricalResult) => INDEPENDENTS[`${name} ${election}`];

function getVotes(result: HistoricalResult) {
  return regroupShares(result.votes, (party) => (party === "oth" && findIndependent(result) ? "ind" : party));
}

async function writeElection(builder: DatasetBuilder, label: string, earlier: string[]): Promise<void> {
  const results = await readHistoricalResults(builder);
  const byKey = new Map(results.map((result) => [`${result.id} ${result.election}`, result]));
  const contests = results
    .filter(({ election, name }) => election === label && !EXCLUDED[label]?.test(name))
    .map((result): Contest => {
      const defectedFrom = findIndependent(result)?.defectedFrom;
      return {
        seat: `seat-${result.id}`,
        name: result.name,
        region: result.region.replace("& The", "and the"),
        votes: getVotes(result),
        earlier: earlier.map((past) =>
          getVotes(requireValue(byKey.get(`${result.id} ${past}`), result.name)),
        ),
        ...(defectedFrom ? { incumbent: { party: "ind", defectedFrom } } : {}),
      };
    });
  builder.election.regions = [...new Set(contests.map(({ region }) => region))].map((id) => ({
    id,
    apart: id === "Scotland" && label >= "1974",
  }));
  writeContests(
    builder,
    contests,
    earlier.map((name) => ({ name, date: getElection(name)[1] })),
  );
  const polls = [...(await readPollsTo1970(builder)), ...(await readNationalPolls(builder))];
  writePolls(builder, polls, getElection(earlier[0] ?? label)[1]);
  await writeBritishHistory(builder, "1955", polls);
}

export const BRITISH_ELECTIONS = SERIES.map(([label, ...earlier]) => {
  const [, date, called, government, since] = getElection(label);
  return defineTrainingElection(
    {
      id: `uk-${label.slice(0, 4)}`,
      name: `Great Britain ${NAMES[label] ?? label}`,
      family: "uk",
      date,
      called,
      parties: ["con", "lab", "ld", "snp=oth", "pc=oth", "ind=oth", "oth"],
      government,
      since,
      areas: { GB: "national", UK: "country" },
      notes: ["The source names no candidates, so each seat's last winner is assumed to stand again."],
    },
    (builder) => writeElection(builder, label, earlier),
  );
});
