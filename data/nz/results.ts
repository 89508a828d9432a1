// The Electoral Commission's results by electorate.

import type { DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { splitWords } from "../shared/names.ts";
import { regroupShares, type Shares } from "../shared/polls.ts";
import { parseNumber, requireValue, sumValues } from "../shared/values.ts";

export interface Electorate {
  seat: string;
  name: string;
  region: "general" | "maori";
  /** Parties that won no seat are among the others. Empty where the vote for a candidate was cancelled. */
  candidateVotes: Shares;
  partyVotes: Shares;
}

/** Party names vary between files and years. */
const PARTIES: [RegExp, string][] = [
  [/^(New Zealand )?Labour/, "lab"],
  [/^(New Zealand )?National Party/, "nat"],
  [/^Green Party/, "grn"],
  [/^ACT/, "act"],
  [/^(New Zealand|NZ) First/, "nzf"],
  [/^(Te Pāti )?M[āa]ori( Party)?$/i, "tpm"],
  [/Opportunities/, "top"],
];

export function resolveParty(builder: DatasetBuilder, label: string): string {
  return builder.resolveParty(PARTIES.find(([pattern]) => pattern.test(label))?.[1]);
}

const makeSeatId = (name: string) => splitWords(name).join("-");

/** Reads a table with a column of votes for each party, then a total. Keys are in the table's order. */
async function readVotes(builder: DatasetBuilder, file: string): Promise<Map<string, Shares>> {
  const rows = await builder.readTable(file, { headless: true });
  const headerIndex = rows.findIndex((row) => row(0) === "Electorate");
  const header = requireValue(rows[headerIndex], `the header of ${file}`);
  const columns: number[] = [];
  for (let column = 1; !header(column).startsWith("Total"); column++)
    if (header(column)) columns.push(column);
  return new Map(
    rows
      .slice(headerIndex + 1)
      .filter((row) => row(0))
      .map((row) => {
        const votes: Shares = {};
        for (const column of columns) {
          const [party, count] = [resolveParty(builder, header(column)), parseNumber(row(column))];
          if (count) votes[party] = sumValues([votes[party], count]);
        }
        return [row(0), votes];
      }),
  );
}

export async function readElectorates(builder: DatasetBuilder, year: number): Promise<Electorate[]> {
  const directory = `nz/results/${String(year)}`;
  const partyVotes = await readVotes(builder, `${directory}/votes-for-registered-parties-by-electorate.csv`);
  const candidateVotes = await readVotes(
    builder,
    `${directory}/percentage-candidate-votes-for-registered-parties.csv`,
  );
  const firstMaoriIndex = [...partyVotes.keys()].findIndex((name) => name.includes("Total"));
  return [...partyVotes].flatMap(([name, votes], index): Electorate[] => {
    if (name.includes("Total")) return [];
    const seat = makeSeatId(name);
    const region = index < firstMaoriIndex ? "general" : "maori";
    // Te Pāti Māori won no seat in 2017, so the source counts its candidates among the others.
    const mapParty = (party: string) =>
      party === "oth" && region === "maori" && year === 2017 ? "tpm" : party;
    return [
      {
        seat,
        name,
        region,
        candidateVotes: regroupShares(
          [...candidateVotes].find(([other]) => makeSeatId(other) === seat)?.[1] ?? {},
          mapParty,
        ),
        partyVotes: votes,
      },
    ];
  });
}
