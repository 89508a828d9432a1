// What the benchmark's sections share.

import type { Engine } from "../web/engine/engine.ts";
import { startEngine } from "../web/engine/node.ts";
import { isBuiltIn } from "../web/library/built-in.ts";

export interface ResultTable {
  /** How its figures were made. */
  method: string;
  headings: string[];
  rows: string[][];
}

export interface BenchmarkSection {
  title: string;
  run(settings: { baselines: string[] }): Promise<ResultTable>;
}

export const OUTPUT_DIRECTORY = "build/bench";
export const CLI_PATH = "dist/cli/hustings.js";

/** The large real election if its data could be had, and otherwise the one that is always here. */
export const MAIN_ELECTION = isBuiltIn("uk-2024") ? "uk-2024" : "example";

export function computeMedian(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

/** Milliseconds. */
export async function measureMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of some measurements, fewer of them if they are slow. */
export async function measureMedian(
  measure: (attempt: number) => Promise<number>,
  budgetMs = 600,
): Promise<number> {
  const times: number[] = [];
  const start = performance.now();
  while (times.length < 5 && performance.now() - start < budgetMs) times.push(await measure(times.length));
  return computeMedian(times.length === 2 ? times.slice(1) : times);
}

/**
 * The least time of each of `measures`, which are run in turn `roundCount` times. Other work on the machine only adds
 * time, and taking turns exposes each to the same conditions, so their ratios are steadier than those of medians.
 */
export async function measureInTurns(
  measures: ((round: number) => Promise<number>)[],
  roundCount: number,
): Promise<number[]> {
  const times = measures.map(() => Infinity);
  for (let round = 0; round < roundCount; round++) {
    for (const [index, measure] of measures.entries())
      times[index] = Math.min(times[index] ?? Infinity, await measure(round));
  }
  return times;
}

export async function withEngine<Value>(
  threads: number,
  work: (engine: Engine) => Promise<Value>,
): Promise<Value> {
  const engine = await startEngine({ threads });
  return work(engine).finally(() => engine.close());
}

export const formatInteger = (value: number): string => Math.round(value).toLocaleString("en-GB");
export const formatMs = (time: number): string => `${time < 10 ? time.toFixed(1) : formatInteger(time)} ms`;
export const formatMegabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 2 : 0)} MB`;
export const formatRatio = (ratio: number): string => `${ratio.toFixed(1)}×`;
