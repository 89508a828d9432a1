// Federal elections since 1946.

import type { DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { writeHistory, type PastElection } from "../shared/polls.ts";
import { parseLongDate, mapValues, parsePercent, sumValues } from "../shared/values.ts";
import { readFederalPolls } from "./polls.ts";

const CALLED: Record<string, string> = {
  1998: "1998-08-30",
  2001: "2001-10-05",
  2004: "2004-08-29",
  2007: "2007-10-14",
  2010: "2010-07-17",
  2013: "2013-08-04",
  2016: "2016-05-08",
  2019: "2019-04-11",
  2022: "2022-04-10",
};
const CURTIN_TOOK_OFFICE = "1941-10-07";
const COLUMNS = {
  alp: ["ALP"],
  lib: ["LP", "LNP", "CLP"],
  nat: ["NP"],
  grn: ["GRN"],
  onp: ["ON"],
  uap: ["UAP"],
  oth: ["DLP", "DEM", "Others"],
};

export async function readFederalHistory(builder: DatasetBuilder): Promise<PastElection[]> {
  const lines = (await builder.readText("au/fundamentals/fed_outcomes_1946_2022.txt")).split("\n");
  const [headings = [], ...rows] = lines.filter((line) => /^\w/.test(line)).map((line) => line.split(/\s+/));
  let since = CURTIN_TOOK_OFFICE;
  return rows.map((cells) => {
    const row = (heading: string) => cells[headings.indexOf(heading)] ?? "";
    const sumShares = (columns: string[]) =>
      sumValues(columns.map((column) => parsePercent(row(column)))) || undefined;
    const election = {
      name: row("Year"),
      date: parseLongDate(row("Date").replaceAll("-", " ")),
      called: CALLED[row("Year")],
      government: row("GovtBefore") === "Labor" ? "alp" : "lib|nat",
      since,
      two_party: parsePercent(row("Labor2pp")),
      shares: mapValues(COLUMNS, sumShares),
    };
    if (row("GovtAfter") !== row("GovtBefore")) since = election.date;
    return election;
  });
}

/** A state election passes the name under which the federal ones are kept apart from its own. */
export async function writeFederalHistory(builder: DatasetBuilder, elsewhere?: string): Promise<void> {
  const national = (await readFederalPolls(builder)).filter(({ area }) => area === undefined);
  writeHistory(builder, await readFederalHistory(builder), national, elsewhere);
}
