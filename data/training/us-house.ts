// The US House of Representatives: districts on unchanged boundaries that both parties contested twice running.

import type { DatasetBuilder, SourceRow } from "../../scripts/data/dataset-builder.ts";
import { splitWords } from "../shared/names.ts";
import { writeHistory, writePolls, type Poll, type Shares } from "../shared/polls.ts";
import {
  findMaximum,
  mapValues,
  parseNumber,
  parsePercent,
  requireValue,
  sumValues,
} from "../shared/values.ts";
import { parseMonthFirstDate, readFinalPolls, removeOverlappingPolls } from "../us/polls.ts";
import { findDivision } from "../us/presidential.ts";
import { writeContests, type Contest } from "../shared/contests.ts";
import { defineTrainingElection } from "./definition.ts";

/** Polling day, the president's party, the year it took office, and the states with new maps (undefined: all). */
const ELECTIONS: Record<number, [date: string, government: string, since: string, redrawn?: string]> = {
  2012: ["2012-11-06", "dem", "2009"],
  2014: ["2014-11-04", "dem", "2009", ""],
  2016: ["2016-11-08", "dem", "2009", "FL NC VA"],
  2018: ["2018-11-06", "rep", "2017", "PA"],
  2020: ["2020-11-03", "rep", "2017", "NC"],
  2022: ["2022-11-08", "dem", "2021"],
  2024: ["2024-11-05", "dem", "2021", "AL GA LA NC NY"],
};
/** Louisiana's November vote is an open primary, and the District of Columbia elects a delegate. */
const EXCLUDED_STATES = ["LA", "DC"];
const NOT_A_VOTE = /BLANK|VOID|UNDER ?VOTE|OVER ?VOTE|EXHAUSTED|SPOILED|CONTINUING BALLOTS/;

interface Nominee {
  name: string;
  party: string;
  votes: number;
}

interface DistrictResult {
  state: string;
  nominees: Nominee[];
}

const getElection = (year: number) => requireValue(ELECTIONS[year], String(year));

function parseNominee(lines: SourceRow[]): Nominee {
  const hasLine = (pattern: RegExp) =>
    lines.some((row) => row("writein") !== "TRUE" && pattern.test(row("party")));
  return {
    name: lines[0]?.("candidate") ?? "",
    party: hasLine(/^DEMOCRAT/) ? "dem" : hasLine(/^REPUBLICAN/) ? "rep" : "oth",
    votes: sumValues(lines.map((row) => parseNumber(row("candidatevotes")))),
  };
}

async function readDistricts(builder: DatasetBuilder, year: number): Promise<Map<string, DistrictResult>> {
  const rows = (await builder.readTable("us/house_2012-2024.EXTRACT.csv")).filter(
    (row) =>
      row("year") === String(year) &&
      !EXCLUDED_STATES.includes(row("state_po")) &&
      !NOT_A_VOTE.test(row("candidate")),
  );
  const districts = Map.groupBy(rows, (row) => `${row("state_po")}-${String(Number(row("district")) || 1)}`);
  return new Map(
    [...districts].map(([seat, lines]) => [
      seat,
      {
        state: lines[0]?.("state") ?? "",
        nominees: [...Map.groupBy(lines, (row) => row("candidate")).values()].map(parseNominee),
      },
    ]),
  );
}

function sumPartyVotes(nominees: Nominee[]): Shares {
  return mapValues({ dem: 0, rep: 0, oth: 0 }, (_, party) =>
    sumValues(nominees.filter((nominee) => nominee.party === party).map(({ votes }) => votes)),
  );
}

/** Returns the votes, or undefined unless each main party had exactly one nominee. */
function getContestedVotes(district: DistrictResult | undefined): Shares | undefined {
  const hasOneNominee = (id: string) => district?.nominees.filter(({ party }) => party === id).length === 1;
  return district && hasOneNominee("dem") && hasOneNominee("rep")
    ? sumPartyVotes(district.nominees)
    : undefined;
}

const getSurname = (name: string) => splitWords(name).findLast((word) => !/^(jr|sr|ii|iii|iv)$/.test(word));
const isSameNominee = (a: Nominee, b: Nominee | undefined) =>
  a.party === b?.party && getSurname(a.name) === getSurname(b.name);
const findWinner = (district: DistrictResult | undefined) =>
  findMaximum(district?.nominees ?? [], ({ votes }) => votes);

async function readPolls(builder: DatasetBuilder): Promise<Poll[]> {
  const generic = (await builder.readTable("us/polls/generic_ballot_historical.csv"))
    .filter((row) => row("cycle") === "2024" && row("population") !== "a")
    .map((row) => ({
      pollster: row("pollster"),
      start: parseMonthFirstDate(row("start_date")),
      end: parseMonthFirstDate(row("end_date")),
      sample: parseNumber(row("sample_size")),
      shares: { dem: parsePercent(row("dem")), rep: parsePercent(row("rep")) },
    }));
  return removeOverlappingPolls([...(await readFinalPolls(builder, "House-G")), ...generic]);
}

async function writeElection(builder: DatasetBuilder, year: number): Promise<void> {
  const [now, last, before] = await Promise.all([0, 2, 4].map((ago) => readDistricts(builder, year - ago)));
  const isRedrawn = (seat: string, at: number) => getElection(at)[3]?.includes(seat.slice(0, 2)) ?? true;
  const presidential = new Map(
    (await builder.readTable("us/president_by_district.csv"))
      .filter((row) => row("year") === String(year) && Number(row("pres_year")) < year)
      .map((row) => [
        `${row("state").toUpperCase()} ${row("seat_number")}`,
        parseNumber(row("last_pres_r2p")),
      ]),
  );
  const contests = [...(now ?? [])].flatMap(([seat, district]): Contest[] => {
    const [votes, earlier] = [getContestedVotes(district), getContestedVotes(last?.get(seat))];
    const member = findWinner(last?.get(seat));
    if (!votes || !earlier || !member || isRedrawn(seat, year)) return [];
    const membersBefore = [...(before?.values() ?? [])]
      .filter(({ state }) => state === district.state)
      .map(findWinner);
    const firstTerm =
      membersBefore.length > 0 && !membersBefore.some((other) => isSameNominee(member, other));
    const standsAgain = district.nominees.some((nominee) => isSameNominee(member, nominee));
    return [
      {
        seat,
        region: findDivision(seat),
        traits: { presidential_vote: presidential.get(`${district.state} ${seat.slice(3)}`) },
        votes,
        earlier: [earlier, isRedrawn(seat, year - 2) ? undefined : getContestedVotes(before?.get(seat))],
        incumbent: standsAgain ? { party: member.party, firstTerm } : "retired",
      },
    ];
  });
  const pastYears = Object.keys(ELECTIONS)
    .map(Number)
    .filter((past) => past < year);
  writeContests(
    builder,
    contests,
    pastYears
      .slice(-2)
      .reverse()
      .map((past) => ({ name: String(past), date: getElection(past)[0] })),
  );

  const seats = new Set(contests.map(({ seat }) => seat));
  const polls = await readPolls(builder);
  // Earlier polls of a district are for special elections.
  const isUsable = ({ seat, end }: Poll) => !seat || (seats.has(seat) && end > `${String(year)}-10`);
  writePolls(builder, polls.filter(isUsable), getElection(year - 2)[0]);
  const history = pastYears.map(async (past) => {
    const [date, government, since] = getElection(past);
    const votes = sumPartyVotes(
      [...(await readDistricts(builder, past)).values()].flatMap(({ nominees }) => nominees),
    );
    const shares = mapValues(votes, (count) => (count ?? 0) / sumValues(Object.values(votes)));
    return { name: String(past), date, government, since: `${since}-01-20`, shares };
  });
  writeHistory(
    builder,
    await Promise.all(history),
    polls.filter(({ seat, end }) => !seat && end > "2012"),
  );
}

export const HOUSE_ELECTIONS = Object.entries(ELECTIONS)
  .filter(([, [, , , redrawn]]) => redrawn !== undefined)
  .map(([year, [date, government, since]]) =>
    defineTrainingElection(
      {
        id: `us-house-${year}`,
        name: `US House of Representatives ${year}`,
        family: "us-house",
        date,
        parties: ["dem", "rep", "oth"],
        government,
        since: `${since}-01-20`,
        notes: [
          "It holds the districts on unchanged boundaries where both parties had one nominee, then and two years before. Its polls cover the whole country. The winner of a special election is not marked as a member.",
        ],
      },
      (builder) => writeElection(builder, Number(year)),
    ),
  );
