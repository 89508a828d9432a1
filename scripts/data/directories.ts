// Builds an election directory from data/ID and the sources that its build-tables.ts reads.

import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildWords } from "../../data/shared/words.ts";
import { makeFetcher, MissingSourceError, type Fetcher, type FetchOptions } from "./fetch.ts";
import { readSourceLock, ROOT, type SourceLock } from "./source-lock.ts";
import { hashPaths, rebuildIfStale } from "./build-stamps.ts";
import type { Manifest, BuildTables } from "./dataset-builder.ts";

const DATA_DIRECTORY = join(ROOT, "data");
const PARAMETERS_FILE = "parameters.json";
const SCRIPT_FILE = "build-tables.ts";
const CONCURRENT_BUILD_COUNT = 4;
/** The elections that a first run most needs. */
const PRIORITY_IDS = ["uk-next", "uk-2024"];

export function readManifest(directory: string): Manifest {
  return JSON.parse(readFileSync(join(directory, "election.json"), "utf8")) as Manifest;
}

/** Lists the built-in elections in download order: PRIORITY_IDS, the other listed ones, then the unlisted. */
export function listElectionIds(): string[] {
  const ids = readdirSync(DATA_DIRECTORY).filter((id) =>
    existsSync(join(DATA_DIRECTORY, id, "election.json")),
  );
  const listedIds = ids.filter((id) => readManifest(join(DATA_DIRECTORY, id)).listed !== false);
  return [...new Set([...PRIORITY_IDS, ...listedIds, ...ids])];
}

async function buildDirectory(
  sourceDirectory: string,
  outputDirectory: string,
  lock: SourceLock,
  fetch: Fetcher,
): Promise<void> {
  const copyOwnFiles = () => {
    cpSync(sourceDirectory, outputDirectory, {
      recursive: true,
      filter: (path) => basename(path) !== SCRIPT_FILE,
    });
  };
  if (!existsSync(join(sourceDirectory, SCRIPT_FILE))) {
    copyOwnFiles();
    return;
  }
  const { DatasetBuilder } = await import("./dataset-builder.ts");
  const { buildTables } = (await import(pathToFileURL(join(sourceDirectory, SCRIPT_FILE)).href)) as {
    buildTables: BuildTables;
  };
  const builder = new DatasetBuilder(readManifest(sourceDirectory), lock, fetch);
  await buildTables(builder);
  if (builder.election.listed !== false) builder.election.words = buildWords(builder.election);
  copyOwnFiles();
  builder.writeDirectory(outputDirectory);
}

export interface BuildSummary {
  builtIds: string[];
  /** One line that names the elections skipped because a source is unavailable; empty if none was. */
  warning: string;
}

/**
 * Runs the first build alone, then the rest in order, a few at a time, so that a rate limit leaves the first
 * elections complete. A build whose source is unavailable is skipped.
 */
export async function runBuilds(
  builds: { id: string; build: () => Promise<unknown> }[],
): Promise<BuildSummary> {
  const reasons = new Map<string, string>();
  const runQueue = async (queue: typeof builds) => {
    for (let next = queue.shift(); next; next = queue.shift()) {
      try {
        await next.build();
      } catch (error) {
        if (!(error instanceof MissingSourceError))
          throw new Error(`${next.id} cannot be built`, { cause: error });
        reasons.set(next.id, error.message);
      }
    }
  };
  await runQueue(builds.slice(0, 1));
  const remaining = builds.slice(1);
  await Promise.all(Array.from({ length: CONCURRENT_BUILD_COUNT }, () => runQueue(remaining)));
  const ids = builds.map(({ id }) => id);
  const skipped = ids.filter((id) => reasons.has(id));
  const reason = reasons.get(skipped[0] ?? "");
  return {
    builtIds: ids.filter((id) => !reasons.has(id)),
    warning: reason
      ? `Left out ${skipped.join(", ")} because a source is unavailable: ${reason}. Finished downloads are cached, and the next build resumes from them. See docs/data.md.`
      : "",
  };
}

/** Updates `buildRoot`/data/ID for each id. */
export function buildDirectories(
  ids: string[],
  buildRoot: string,
  options: FetchOptions,
): Promise<BuildSummary> {
  const lock = readSourceLock();
  const fetch = makeFetcher(lock, options);
  const common = hashPaths(
    ["scripts/data", "data/shared", "data/sources.json", "assets/layouts"].map((path) => join(ROOT, path)),
  );
  const updateDirectory = async (id: string) => {
    const [from, to] = [join(DATA_DIRECTORY, id), join(buildRoot, "data", id)];
    const inputs =
      common + hashPaths([from, join(DATA_DIRECTORY, readManifest(from).family)], PARAMETERS_FILE);
    await rebuildIfStale(join(buildRoot, "stamps", `${id}.directory`), inputs, [to], () =>
      buildDirectory(from, to, lock, fetch),
    );
    if (existsSync(join(from, PARAMETERS_FILE)))
      cpSync(join(from, PARAMETERS_FILE), join(to, PARAMETERS_FILE));
    else rmSync(join(to, PARAMETERS_FILE), { force: true });
  };
  return runBuilds(ids.map((id) => ({ id, build: () => updateDirectory(id) })));
}
