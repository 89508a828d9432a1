// The Federal Returning Officer's results by constituency.

import type { DatasetBuilder, SourceRow } from "../../scripts/data/dataset-builder.ts";
import type { Shares } from "../shared/polls.ts";
import { parseNumber, requireValue, sumValues } from "../shared/values.ts";

export type ResultYear = 2021 | 2025;

export interface Ballots {
  /** First votes, for a candidate. */
  constituency: Shares;
  /** Second votes, for a state list. */
  list: Shares;
}

export interface Constituency {
  seat: string;
  name: string;
  state: string;
  /** Outcome. */
  result: Ballots;
  /** The previous election on these boundaries, which is published before the vote. */
  previous: Ballots;
}

/** In the order of their official numbers. */
export const STATES = "SH HH NI HB NW HE RP BW BY SL BE BB MV SN ST TH".split(" ");

const PARTIES: Record<string, string> = {
  cdu: "cdu",
  csu: "csu",
  spd: "spd",
  grüne: "grn",
  afd: "afd",
  fdp: "fdp",
  "die linke": "linke",
  bsw: "bsw",
  "freie wähler": "fw",
  ssw: "ssw",
};

export const makeSeatId = (number: string | number): string => `wk-${String(number).padStart(3, "0")}`;

/** Reads both ballots. `mapParty` maps the ids above, or "oth", to the election's. */
export async function readConstituencies(
  builder: DatasetBuilder,
  year: ResultYear,
  mapParty = (id: string) => builder.resolveParty(id),
): Promise<Constituency[]> {
  const rows = await builder.readTable(`de/results/btw${String(year)}_kerg2.csv`, {
    delimiter: ";",
    headless: true,
  });
  const COLUMN = {
    level: 2,
    number: 3,
    name: 4,
    state: 6,
    kind: 7,
    party: 8,
    ballot: 10,
    votes: 11,
    previous: 13,
  };
  const sumBallots = (lines: SourceRow[], column: number): Ballots => {
    const ballots: Ballots = { constituency: {}, list: {} };
    for (const row of lines) {
      const votes = ballots[row(COLUMN.ballot) === "1" ? "constituency" : "list"];
      const party = mapParty(PARTIES[row(COLUMN.party).toLowerCase()] ?? "oth");
      if (parseNumber(row(column))) votes[party] = sumValues([votes[party], parseNumber(row(column))]);
    }
    return ballots;
  };
  const lines = rows.filter(
    (row) =>
      row(COLUMN.level) === "Wahlkreis" &&
      (row(COLUMN.kind) !== "System-Gruppe" || row(COLUMN.party) === "Übrige"),
  );
  return [...Map.groupBy(lines, (row) => makeSeatId(row(COLUMN.number)))].map(([seat, group]) => {
    const first = requireValue(group[0], seat);
    return {
      seat,
      name: first(COLUMN.name),
      state: requireValue(STATES[Number(first(COLUMN.state)) - 1], `the state of ${seat}`),
      result: sumBallots(group, COLUMN.votes),
      previous: sumBallots(group, COLUMN.previous),
    };
  });
}
