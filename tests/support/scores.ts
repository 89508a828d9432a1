// What the tests of scoring share.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { createTempDirectory } from "./cli.ts";

/** The path of a new CSV file that holds these rows. */
export function writeTempTable(...rows: unknown[][]): string {
  const path = join(createTempDirectory(), "table.csv");
  writeFileSync(path, Papa.unparse(rows));
  return path;
}

export function assertNear(actual: number, expected: number, tolerance = 1e-9): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
