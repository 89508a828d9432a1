// The feeds that `new --from` gives a copy. A packed election holds none, since a feed's URL may be private.

import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import builtInFeeds from "../../data/feeds.json" with { type: "json" };
import { MANIFEST_FILE } from "../files/election-directory.ts";
import { isBuiltIn } from "../library/built-in.ts";
import { findUnusedName, formatManifest, parseManifest, type TableEntry } from "./manifest.ts";

interface OutputFile {
  name: string;
  text: string;
}

function listPollFeeds(election: string, latestPollEnd: string | undefined): TableEntry[] {
  if (isBuiltIn(election)) {
    // The built-in polls have corrections, so the source's own rows do not replace them.
    const entries = (builtInFeeds as Record<string, TableEntry[]>)[election] ?? [];
    return entries.map((entry) => ({ ...entry, after: latestPollEnd }));
  }
  const path = join(election, MANIFEST_FILE);
  if (!existsSync(path)) return [];
  const { tables } = parseManifest(new TextDecoder().decode(readFileSync(path)));
  return tables.filter(({ feed, kind }) => feed !== undefined && kind === "polls");
}

/** `files` with the poll feeds of `election` added to their manifest. */
export function addInheritedFeeds(
  files: OutputFile[],
  election: string,
  latestPollEnd: string | undefined,
): OutputFile[] {
  const feeds = listPollFeeds(election, latestPollEnd);
  return files.map(({ name, text }) => {
    if (name !== MANIFEST_FILE || feeds.length === 0) return { name, text };
    const manifest = parseManifest(text);
    const isTaken = (candidate: string): boolean => manifest.tables.some(({ file }) => file === candidate);
    for (const entry of feeds)
      manifest.tables.push({ ...entry, file: findUnusedName(basename(entry.file), isTaken) });
    return { name, text: formatManifest(manifest) };
  });
}
