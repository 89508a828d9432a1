import { readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");

export interface Credit {
  title: string;
  publisher: string;
  /** Empty where the publisher states none. */
  licence: string;
}

export interface PinnedSource extends Credit {
  repository: string;
  commit: string;
  path: string;
  sha256: string;
  /** False for a retyped or derived file, which only a mirror can supply. */
  same_as_upstream: boolean;
}

/** Every public file that the project uses, by its path in a mirror. */
export type SourceLock = Record<string, PinnedSource>;

export function readSourceLock(): SourceLock {
  return (JSON.parse(readFileSync(`${ROOT}/data/sources.json`, "utf8")) as { files: SourceLock }).files;
}
