// Forecasts of small elections that a test gives as tables.

import { runCliJson } from "./cli.ts";
import { createElection } from "./elections.ts";

export const range = (count: number) => Array.from({ length: count }, (_, index) => index);
export const makePolls = (headings: string, cells: string, count = 6) => [
  `pollster,date,sample,${headings}`,
  ...range(count).map((index) => `${"ABCDEF"[index]},2026-05-${20 + index},2000,${cells}`),
];

/** The forecast, with `parties` by id. */
export function forecastElection(election: string, ...options: string[]) {
  const forecast = runCliJson("forecast", election, "--sims", "2048", "--threads", "1", ...options);
  return { ...forecast, parties: Object.fromEntries(forecast.parties.map((party) => [party.id, party])) };
}

export const forecastTables = (tables: Record<string, string[]>, ...newOptions: string[]) =>
  forecastElection(createElection(tables, ...newOptions));
