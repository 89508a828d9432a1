// Results go to stdout; warnings and progress go to stderr.

import { type Args, sendRequest, type Engine, InputError, type Op, type Reply } from "../engine/engine.ts";
import type { Invocation, OptionSpec } from "./command.ts";
import { CLEAR_LINE, showElapsedTime } from "./progress.ts";

const warned = new Set<string>();

/** Each warning is given once, however many requests repeat it. */
export function printWarnings(warnings: string[]): void {
  for (const warning of warnings) {
    if (!warned.has(warning))
      process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ""}Warning: ${warning}\n`);
    warned.add(warning);
  }
}

export const strictOption: Record<string, OptionSpec> = {
  strict: { help: "exit 2 and change nothing if there is any warning" },
};

/** Under --strict, throws if any warning has been printed, or if `otherWarningCount` is not 0. */
export function enforceStrictMode(invocation: Invocation, otherWarningCount = 0): void {
  const count = warned.size + otherWarningCount;
  if (count > 0 && invocation.hasOption("strict"))
    throw new InputError(
      `--strict allows no warnings, and there ${count === 1 ? "is 1" : `are ${count}`}. Nothing was changed.`,
    );
}

/** Prints `value` under --json, and otherwise `report`. */
export function printResult(invocation: Invocation, value: unknown, report: string | undefined): void {
  const text =
    invocation.hasOption("json") || report === undefined ? JSON.stringify(value, null, 2) : report.trimEnd();
  process.stdout.write(`${text}\n`);
}

/** Sends a request and prints only its warnings. */
export async function requestValue<Name extends Op>(
  engine: Engine,
  op: Name,
  args: Args<Name>,
): Promise<Reply<Name>> {
  const { value, warnings } = await sendRequest(engine, op, args);
  printWarnings(warnings);
  return value;
}

/** Sends a request and prints its answer. A terminal shows `progressLabel` and the elapsed time meanwhile. */
export async function requestAndPrint<Name extends Op>(
  invocation: Invocation,
  engine: Engine,
  op: Name,
  args: Args<Name>,
  progressLabel?: string,
): Promise<void> {
  const isJson = invocation.hasOption("json");
  const send = () => sendRequest(engine, op, args, { report: !isJson, value: isJson });
  const { value, report, warnings } = await (progressLabel ? showElapsedTime(progressLabel, send) : send());
  printWarnings(warnings);
  printResult(invocation, value, report);
}

/** Indented rows whose cells line up. */
export function formatColumns(rows: string[][]): string {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) => `  ${row.map((cell, i) => cell.padEnd(width(i))).join("  ")}`.trimEnd())
    .join("\n");
}
