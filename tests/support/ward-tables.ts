// A three-ward election as tables, and an engine that imports and scores variants of them. It closes with the test file.

import assert from "node:assert/strict";
import { after } from "node:test";
import { sendRequest } from "../../web/engine/engine.ts";
import { startEngine } from "../../web/engine/node.ts";
import { assertNear } from "./scores.ts";
import { convertTables, importTables, type ReadOptions, readTableFixture, type TableSet } from "./tables.ts";

export const engine = await startEngine({ threads: 1 });
after(() => engine.close());

export const toCsv = (text: string) => `${text.replaceAll(/ *\| */g, "\n")}\n`;
export const EARLIER = toCsv("ward,Red,Blue|Abbey,1200,900|Bridge,700,990|Castle,1010,1000");
export const FORECAST = toCsv("ward,Red,Blue|Abbey,0.8,0.2|Bridge,0.3,0.7|Castle,0.6,0.4");
export const RESULTS = toCsv("ward,winner|Abbey,Red|Bridge,Blue|Castle,Red");
export const WINNERS = { Abbey: "Red", Bridge: "Blue", Castle: "Red" };
export const BRIER = 0.2 ** 2 + 0.3 ** 2 + 0.4 ** 2;

export async function importCleanly(tables: TableSet, read?: ReadOptions) {
  const election = await importTables(engine, tables, read);
  assert.equal(election.errors, "");
  return election;
}
export const importFixture = (name: string) => importCleanly(readTableFixture(name));
export const importResult = (text: string, read?: ReadOptions) =>
  importCleanly({ "earlier.csv": toCsv(text) }, read);
export const importPolls = (text: string) =>
  importCleanly({ "earlier.csv": EARLIER, "polls.csv": toCsv(text) });
export const getImportErrors = async (tables: TableSet) => (await importTables(engine, tables)).errors;

export async function scoreTables(tables: TableSet, read?: ReadOptions) {
  const [forecast, results] = await convertTables(
    { "forecast.csv": FORECAST, "results.csv": RESULTS, ...tables },
    read,
  );
  const { value, warnings = [] } = await sendRequest(engine, "score", { forecast, marking: { results } });
  return { ...value.scores, warnings: warnings.join("\n") };
}

export async function assertExpectedScore(tables: TableSet): Promise<void> {
  const { seats, wrong, brier_seats } = await scoreTables(tables);
  assert.deepEqual([seats, wrong], [3, 0]);
  assertNear(brier_seats ?? NaN, BRIER);
}
export const assertResultIsRead = (text: string) => assertExpectedScore({ "results.csv": toCsv(text) });
export const assertForecastIsRead = (text: string) => assertExpectedScore({ "forecast.csv": toCsv(text) });

export async function scoreOdds(tables: TableSet): Promise<number> {
  const [results, odds] = await convertTables({ "results.csv": RESULTS, ...tables });
  const { value } = await sendRequest(engine, "odds", { odds, bets: false, marking: { results } });
  return value.scores.brier_seats ?? NaN;
}
