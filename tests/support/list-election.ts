// Small elections with party lists, written as directories.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTempDirectory } from "./cli.ts";

const PARTIES = [
  { id: "red" },
  { id: "blue" },
  { id: "green" },
  { id: "ind", kind: "independent" },
  { id: "oth", kind: "other" },
];

/** `tables` maps a kind to its CSV text, with ";" between rows. `fields` are added to election.json. */
export function writeListElection(
  allocation: object | undefined,
  tables: Record<string, string>,
  fields: object = {},
): string {
  const directory = createTempDirectory();
  const entries = Object.entries(tables).map(([kind, text]) => {
    writeFileSync(join(directory, `${kind}.csv`), `${text.replaceAll(/;\s*/g, "\n")}\n`);
    return { kind, file: `${kind}.csv`, ...(kind === "earlier" ? { date: "2026-06-01" } : {}) };
  });
  const manifest = { format: 2, name: "Ruritania", date: "2030-06-01", counting: "party_list", allocation };
  writeFileSync(
    join(directory, "election.json"),
    JSON.stringify({ ...manifest, parties: PARTIES, tables: entries, ...fields }),
  );
  return directory;
}
