// The House of Commons Library's results, as lists of candidacies.

import type { SourceRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { parseDayFirstDate, requireValue, sumValues } from "../shared/values.ts";

export interface Candidacy {
  seat: string;
  party: string;
  name: string;
  /** Parliament's number for someone who has ever been a member. It serves only to tell people apart. */
  member: string;
  sitting: boolean;
  votes: number;
}

export interface ByElection {
  date: string;
  seat: string;
  candidacies: Candidacy[];
}

export interface Constituency {
  seat: string;
  name: string;
  region: string;
  declared: string;
}

export const DATES: Record<number, string> = {
  1992: "1992-04-09",
  1997: "1997-05-01",
  2001: "2001-06-07",
  2005: "2005-05-05",
  2010: "2010-05-06",
  2015: "2015-05-07",
  2017: "2017-06-08",
  2019: "2019-12-12",
  2024: "2024-07-04",
};

export function getElectionDate(year: number): string {
  return requireValue(DATES[year], `the election of ${String(year)}`);
}

/** Abbreviations that are not a party's id in capitals. */
const ABBREVIATIONS: Record<string, string> = { Green: "grn", RUK: "ref", BRX: "ref" };

/** The Library lists these joint Ulster Unionist and Conservative candidates of 2010 as independents. */
const UNIONISTS_2010 =
  /(Ringland|Cobain|Bradshaw|Manwaring|McCune|Macaulay|Harding|Trimble|Overend|Kennedy|Armstrong|Parsley|Empey|McCallister|Nesbitt|Hamilton|Hussey)$/;

export function resolveParty(builder: DatasetBuilder, abbreviation: string): string {
  return builder.resolveParty(ABBREVIATIONS[abbreviation] ?? abbreviation.toLowerCase());
}

/** A by-election's table has the same columns as a general election's, after one for its date. */
function parseCandidacy(builder: DatasetBuilder, row: SourceRow, first: number): Candidacy {
  return {
    seat: row(first),
    party: resolveParty(builder, row(first + 8)),
    name: `${row(first + 12).split(" ")[0] ?? ""} ${row(first + 13)}`.trim(),
    sitting: row(first + 15) === "Yes",
    member: row(first + 17),
    votes: Number(row(first + 18)),
  };
}

function readGeneralElectionTable(
  builder: DatasetBuilder,
  year: number,
  table: string,
): Promise<SourceRow[]> {
  return builder.readTable(`uk/results/ge${String(year)}_${table}.csv`, { headless: year < 2024 });
}

export async function readCandidacies(builder: DatasetBuilder, year: number): Promise<Candidacy[]> {
  const all = (await readGeneralElectionTable(builder, year, "candidacies")).map((row) =>
    parseCandidacy(builder, row, 0),
  );
  if (year === 2010) {
    for (const one of all) {
      if (one.seat.startsWith("N") && one.party === "ind" && UNIONISTS_2010.test(one.name)) one.party = "uup";
    }
  }
  return all;
}

export async function readSeats(builder: DatasetBuilder, year: number): Promise<Constituency[]> {
  return (await readGeneralElectionTable(builder, year, "constituencies")).map((row) => ({
    seat: row(0),
    name: row(2).replace(/(?<=[ -])(Of|On|Upon|Under|The|In|Le)(?=[ -])/g, (word) => word.toLowerCase()),
    region: row(0).startsWith("S") ? "S92000003" : row(1),
    declared: parseDayFirstDate(row(7)),
  }));
}

/** Reads the by-elections of the parliament elected in `year`, oldest first. */
export async function readByElections(builder: DatasetBuilder, year: number): Promise<ByElection[]> {
  const rows = await builder.readTable(`uk/results/byelections/after${String(year)}_candidacies.csv`);
  return [...Map.groupBy(rows, (row) => row(0) + row(1)).values()]
    .map((group) => {
      const row = requireValue(group[0], "a by-election's candidates");
      return {
        date: parseDayFirstDate(row(0)),
        seat: row(1),
        candidacies: group.map((one) => parseCandidacy(builder, one, 1)),
      };
    })
    .sort((a, b) => a.date.localeCompare(b.date));
}

export function groupBySeat<T extends { seat: string }>(rows: T[]): Map<string, T[]> {
  return Map.groupBy(rows, ({ seat }) => seat);
}

export function sumVotes(candidacies: Candidacy[]): number {
  return sumValues(candidacies.map(({ votes }) => votes));
}

/** Returns true for a candidate who belongs to none of the named parties. */
export function isUnaffiliated({ party }: { party: string }): boolean {
  return party === "ind" || party === "oth";
}
