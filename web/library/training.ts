// Training elections: directories that a checkout builds on demand for `fit` and `backtest`. The package has none.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getPackagePath } from "../engine/paths.ts";

export interface TrainingElection {
  id: string;
  name: string;
  date: string;
  /** The country, then after a hyphen the kind of contest, unless it is the one that built-in elections hold. */
  family: string;
  /** Whether it has polls of its own campaign. */
  polled: boolean;
  /** True if it holds only a country's history of national polls and results, and no result by seat. */
  polls_only: boolean;
}

const getTrainingPath = (name: string) => join(getPackagePath("build/training"), name);

function readTrainingIndex(): TrainingElection[] {
  const index = getTrainingPath("index.json");
  return existsSync(index) ? (JSON.parse(readFileSync(index, "utf8")) as TrainingElection[]) : [];
}

/** Builds the training elections that are missing or stale, and lists those available, oldest first. */
export function listTrainingElections(): TrainingElection[] {
  const script = getPackagePath("scripts/data/build-training.ts");
  if (existsSync(script))
    execFileSync(process.execPath, [script], { stdio: ["ignore", "ignore", "inherit"] });
  return readTrainingIndex();
}

/** Returns the directory of the training election `id`, or undefined if none has been built. */
export function findTrainingDirectory(id: string): string | undefined {
  return readTrainingIndex().some((election) => election.id === id) ? getTrainingPath(id) : undefined;
}
