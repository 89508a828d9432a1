// The parts of election.json that `update` reads and changes. The engine validates the whole file.

import type { TextFile } from "../files/table.ts";

export interface TableEntry {
  kind: string;
  file: string;
  name?: string;
  read?: TextFile["read"];
  source?: object;
  feed?: string;
  supersedes?: boolean;
  after?: string;
}

export interface Manifest {
  tables: TableEntry[];
}

export function parseManifest(text: string): Manifest {
  return JSON.parse(text) as Manifest;
}

export function formatManifest(manifest: Manifest): string {
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

/** `name`, or else the first of "stem-2.ext", "stem-3.ext" and so on for which `isTaken` is false. */
export function findUnusedName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) candidate = name.replace(/(\.[^./]*)?$/, `-${number}$1`);
  return candidate;
}
