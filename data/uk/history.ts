// Great Britain's vote at each general election since 1955, and who called it.

import type { DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { regroupShares, writeHistory, type PastElection, type Poll, type Shares } from "../shared/polls.ts";
import { mapValues, parseNumber, sumValues } from "../shared/values.ts";
import { readNationalPolls } from "./polls.ts";
import { readCandidacies } from "./results.ts";

/** The Library's label, polling day, the day it was called, the government, and when that took office. */
export const ELECTIONS = [
  ["1955", "1955-05-26", "1955-04-15", "con", "1951-10-26"],
  ["1959", "1959-10-08", "1959-09-08", "con", "1951-10-26"],
  ["1964", "1964-10-15", "1964-09-15", "con", "1951-10-26"],
  ["1966", "1966-03-31", "1966-02-28", "lab", "1964-10-16"],
  ["1970", "1970-06-18", "1970-05-18", "lab", "1964-10-16"],
  ["1974F", "1974-02-28", "1974-02-07", "con", "1970-06-19"],
  ["1974O", "1974-10-10", "1974-09-18", "lab", "1974-03-04"],
  ["1979", "1979-05-03", "1979-03-29", "lab", "1974-03-04"],
  ["1983", "1983-06-09", "1983-05-09", "con", "1979-05-04"],
  ["1987", "1987-06-11", "1987-05-11", "con", "1979-05-04"],
  ["1992", "1992-04-09", "1992-03-11", "con", "1979-05-04"],
  ["1997", "1997-05-01", "1997-03-17", "con", "1979-05-04"],
  ["2001", "2001-06-07", "2001-05-08", "lab", "1997-05-02"],
  ["2005", "2005-05-05", "2005-04-05", "lab", "1997-05-02"],
  ["2010", "2010-05-06", "2010-04-06", "lab", "1997-05-02"],
  ["2015", "2015-05-07", "2015-03-30", "con|ld", "2010-05-11"],
  ["2017", "2017-06-08", "2017-04-18", "con", "2010-05-11"],
  ["2019", "2019-12-12", "2019-10-29", "con", "2010-05-11"],
  ["2024", "2024-07-04", "2024-05-22", "con", "2010-05-11"],
] as const;

export const NAMES: Record<string, string> = { "1974F": "February 1974", "1974O": "October 1974" };
const BRITISH_PARTIES = ["con", "lab", "ld", "ukip", "ref", "grn", "snp", "pc"];

export interface HistoricalResult {
  election: string;
  /** Stable while the boundaries are. */
  id: string;
  name: string;
  region: string;
  votes: Shares;
}

/** Reads each British seat from 1955 to 2005, with the Library's five vote columns. */
export async function readHistoricalResults(builder: DatasetBuilder): Promise<HistoricalResult[]> {
  return (await builder.readTable("uk/results/hoc_1918-2019_by_constituency.csv"))
    .filter((row) => row("election") >= "1955" && row("election") < "2010")
    .filter((row) => row("country/region") !== "Northern Ireland")
    .map((row) => {
      const region = row("country/region");
      const columns = {
        con: "con",
        lab: "lab",
        ld: "lib",
        [region === "Wales" ? "pc" : "snp"]: "natSW",
        oth: "oth",
      };
      const votes = mapValues(columns, (column) => parseNumber(row(`${column}_votes`)));
      return {
        election: row("election"),
        id: row("constituency_id"),
        name: row("constituency_name"),
        region,
        votes,
      };
    });
}

async function sumBritishVotes(
  builder: DatasetBuilder,
  label: string,
  old: HistoricalResult[],
): Promise<Shares> {
  const partyVotes =
    label < "2010"
      ? old.filter(({ election }) => election === label).flatMap(({ votes }) => Object.entries(votes))
      : (await readCandidacies(builder, Number(label)))
          .filter(({ seat }) => !seat.startsWith("N"))
          .map(({ party, votes }) => [party, votes] as const);
  const votes: Shares = {};
  for (const [party, count] of partyVotes) if (count) votes[party] = sumValues([votes[party], count]);
  return regroupShares(votes, (party) => (BRITISH_PARTIES.includes(party) ? party : "oth"));
}

/** Writes the elections from the one labelled `first`, with the national polls that led to each. */
export async function writeBritishHistory(
  builder: DatasetBuilder,
  first = "1974",
  polls?: Poll[],
): Promise<void> {
  const old = await readHistoricalResults(builder);
  const history: PastElection[] = [];
  for (const [label, date, called, government, since] of ELECTIONS) {
    if (label < first || date >= builder.election.date) continue;
    const votes = await sumBritishVotes(builder, label, old);
    const total = sumValues(Object.values(votes));
    const shares = mapValues(votes, (count) => (count ?? 0) / total);
    history.push({ name: NAMES[label] ?? label, date, called, government, since, shares });
  }
  writeHistory(builder, history, polls ?? (await readNationalPolls(builder)));
}
