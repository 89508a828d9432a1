// Election directories for tests, made by editing a copy of the example.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { getPackagePath } from "../../web/engine/paths.ts";
import { createTempDirectory, runCliJson } from "./cli.ts";

export const MARKUP_INJECTION = "</script><img src=x onerror=alert(1)>";

/** A copy of the example election, with the text of some files changed or added. */
export function createEditedExample(edits: Record<string, string | ((text: string) => string)> = {}): string {
  const directory = createTempDirectory();
  cpSync(getPackagePath("data/example"), directory, { recursive: true });
  for (const [name, edit] of Object.entries(edits)) {
    const path = join(directory, name);
    writeFileSync(path, typeof edit === "string" ? edit : edit(readFileSync(path, "utf8")));
  }
  return directory;
}

/** The path of a new file of votes with these rows. */
export function writeTable(...rows: string[]): string {
  const path = join(createTempDirectory(), "votes.csv");
  writeFileSync(path, `${rows.join("\n")}\n`);
  return path;
}

/** The arguments of `hustings new` for tables with these names and rows. The second is the new directory. */
export function prepareNewCommand(tables: Record<string, string[]>, ...options: string[]): string[] {
  const directory = createTempDirectory();
  const paths = Object.entries(tables).map(([name, rows]) => {
    writeFileSync(join(directory, name), `${rows.join("\n")}\n`);
    return join(directory, name);
  });
  return ["new", join(directory, "election"), ...paths, "--date", "2026-06-01", ...options];
}

/** The directory of an election on 1 June 2026 that `hustings new` makes from these tables. */
export function createElection(tables: Record<string, string[]>, ...options: string[]): string {
  const args = prepareNewCommand(tables, ...options);
  runCliJson(...args);
  return args[1];
}

/** The example, with markup in its title, in a party's name and in a seat's. */
export function createMarkupExample(): string {
  return createEditedExample({
    "election.json": (text) => {
      const election = JSON.parse(text);
      election.name = `"Title" ${MARKUP_INJECTION}`;
      election.parties[0].name = election.parties[0].short_name = `Party ${MARKUP_INJECTION}`;
      return JSON.stringify(election);
    },
    "seats.csv": (text) => text.replace("albany,Albany", `albany,Seat ${MARKUP_INJECTION}`),
  });
}

/** The example, with past polls that put Labor `overstatement` points above each of its results. */
export function createExampleWithPastPolls(overstatement: number): string {
  const history = readFileSync(getPackagePath("data/example/history.csv"), "utf8")
    .trim()
    .split("\n")
    .slice(2);
  const rows = history.flatMap((line) => {
    const cells = line.split(",");
    const share = Number(cells.at(-1)) + overstatement;
    return [2, 9, 20].map((days) => {
      const end = new Date(Date.parse(cells[0]) - days * 86_400_000).toISOString().slice(0, 10);
      return `Firm ${days},${end},1500,${share.toFixed(1)},${(100 - share).toFixed(1)}`;
    });
  });
  return createEditedExample({
    "past-polls.csv": ["pollster,end,sample,alp,lib", ...rows].join("\n"),
    "election.json": (text) => {
      const election = JSON.parse(text);
      election.tables.push({ kind: "history_polls", file: "past-polls.csv" });
      return JSON.stringify(election);
    },
  });
}
