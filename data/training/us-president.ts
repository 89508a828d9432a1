// US presidential elections from 1980 to 2012, with one seat for each state. Polls begin in 2000.

import type { DatasetBuilder, SourceRow } from "../../scripts/data/dataset-builder.ts";
import { writeHistory, writePolls, type Shares } from "../shared/polls.ts";
import { readFinalPolls, removeOverlappingPolls } from "../us/polls.ts";
import { ELECTIONS, findDivision, readHistory } from "../us/presidential.ts";
import { writeContests, type Contest } from "../shared/contests.ts";
import { defineTrainingElection } from "./definition.ts";

function parseVotes(row: SourceRow): Shares {
  const total = Number(row("total_votes"));
  const [dem, rep] = [Math.round(Number(row("dem")) * total), Math.round(Number(row("rep")) * total)];
  return { dem, rep, oth: Math.max(0, total - dem - rep) };
}

async function writeElection(builder: DatasetBuilder, year: string): Promise<void> {
  const rows = await builder.readTable("us/potus_results_76_16.csv");
  const history = await readHistory(builder);
  const earlier = history
    .filter(({ name }) => name < year)
    .slice(-2)
    .map(({ name, date }) => ({ name, date }))
    .reverse();
  const votes = new Map(rows.map((row) => [`${row("state")} ${row("year")}`, parseVotes(row)]));
  const contests = rows
    .filter((row) => row("year") === year)
    .map((row): Contest => ({
      seat: row("state"),
      region: findDivision(row("state")),
      votes: parseVotes(row),
      earlier: earlier.map(({ name }) => votes.get(`${row("state")} ${name}`)),
      incumbent: "none",
    }));
  writeContests(builder, contests, earlier);
  const polls = removeOverlappingPolls(await readFinalPolls(builder, "Pres-G"));
  writePolls(
    builder,
    polls.filter(({ seat }) => !/\d/.test(seat ?? "")),
    earlier[0]?.date ?? "",
  );
  writeHistory(
    builder,
    history.map((election) => ({ ...election, two_party: undefined })),
    polls.filter(({ seat }) => !seat),
  );
}

export const PRESIDENTIAL_ELECTIONS = Object.entries(ELECTIONS)
  .filter(([year]) => year >= "1980" && year <= "2012")
  .map(([year, [date, government, since]]) =>
    defineTrainingElection(
      {
        id: `us-states-${year}`,
        name: `US presidential election ${year}, by state`,
        family: "us",
        date,
        parties: ["dem", "rep", "oth"],
        government,
        since: `${String(since)}-01-20`,
      },
      (builder) => writeElection(builder, year),
    ),
  );
