// Imports and scores tables in the engine, and summarises what was read.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Args, type Engine, sendRequest } from "../../web/engine/engine.ts";
import { type TextFile, toUserFile } from "../../web/files/table.ts";

/** File contents by name. */
export type TableSet = Record<string, string | Uint8Array>;
export type ReadOptions = NonNullable<TextFile["read"]>;
export type SavedRow = Record<string, string>;

export interface ImportedElection {
  errors: string;
  warnings: string;
  partyNames: string[];
  /** The winning party's name by seat name; empty where a seat has no result. */
  winners: Record<string, string>;
  /** "Red 1200, Blue 900" by seat name. */
  votes: Record<string, string>;
  /** Each poll as "firm end sample Red 45, Blue 50", oldest first. */
  polls: string[];
  /** The tables as they are saved, by kind. */
  tables: Record<string, SavedRow[]>;
  files: TextFile[];
}

export function readTableFixture(name: string): TableSet {
  const directory = join(import.meta.dirname, "../fixtures/tables", name);
  if (!existsSync(directory)) throw new Error(`There is no fixture ${name}.`);
  return Object.fromEntries(
    readdirSync(directory).map((file) => [file, readFileSync(join(directory, file))]),
  );
}

export function convertTables(tables: TableSet, read: ReadOptions = {}): Promise<TextFile[]> {
  return Promise.all(
    Object.entries(tables).map(async ([name, content]) => ({
      ...(await toUserFile(name, typeof content === "string" ? new TextEncoder().encode(content) : content)),
      read: { shared: true, option_syntax: "command_line" as const, ...read },
    })),
  );
}

export function parseSavedRows(text: string): SavedRow[] {
  const [headings = [], ...rows] = text
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows.map((row) => Object.fromEntries(headings.map((heading, i) => [heading, row[i] ?? ""])));
}

export async function importTables(
  engine: Engine,
  tables: TableSet,
  read: ReadOptions = {},
  draft: Args<"draft"> = {},
): Promise<ImportedElection> {
  const files = await convertTables(tables, read);
  const { value } = await sendRequest(engine, "draft", {
    date: "2030-05-09",
    save: true,
    tables: files.map((file) => ({ file })),
    ...draft,
  });
  const joinProblems = (isError: boolean) =>
    value.problems.flatMap(({ fault, text }) => (fault === isError ? [text] : [])).join("\n");
  const manifest = JSON.parse(value.files[0]?.text ?? '{"tables": []}') as {
    tables: { kind: string; file: string }[];
  };
  const saved: Record<string, SavedRow[]> = {};
  for (const { kind, file } of manifest.tables)
    saved[kind] ??= parseSavedRows(value.files.find(({ name }) => name === file)?.text ?? "");
  const getPartyName = (id = "") => value.parties.find((party) => party.id === id)?.name ?? "";
  const rowsBySeat = Map.groupBy(saved.earlier ?? [], (row) => row.seat);
  const mapSeats = (summarise: (rows: SavedRow[]) => string) =>
    Object.fromEntries(
      (saved.seats ?? []).map(({ seat, name = "" }) => [name, summarise(rowsBySeat.get(seat) ?? [])]),
    );
  const formatShares = (poll: SavedRow) =>
    value.parties
      .flatMap(({ id, name }) => {
        const cell = poll[id];
        return cell
          ? [`${name} ${Number((parseFloat(cell) * (cell.endsWith("%") ? 1 : 100)).toFixed(2))}`]
          : [];
      })
      .sort()
      .join(", ");
  return {
    errors: joinProblems(true),
    warnings: joinProblems(false),
    partyNames: value.parties.map(({ name }) => name).sort(),
    winners: mapSeats((rows) => getPartyName(rows[0]?.winner)),
    votes: mapSeats((rows) =>
      rows.flatMap(({ party, votes }) => (votes ? [`${getPartyName(party)} ${votes}`] : [])).join(", "),
    ),
    polls: (saved.polls ?? []).map((poll) =>
      [poll.pollster, poll.end, poll.sample, formatShares(poll)].filter(Boolean).join(" "),
    ),
    tables: saved,
    files: value.files,
  };
}

/** The number of seats that each party won. */
export function countWinners({ winners }: ImportedElection): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const party of Object.values(winners)) counts[party] = (counts[party] ?? 0) + 1;
  return counts;
}
