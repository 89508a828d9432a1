// What `score` and `odds` share: telling elections from tables, how to mark, and the shape of their JSON.

import { statSync } from "node:fs";
import { type Args, sendRequest, type Engine, InputError, type DeepPartial } from "../engine/engine.ts";
import type { ScoringOptions, Setup, UserFile } from "../engine/messages.ts";
import { tableReadOptions, parseReadOptions } from "./read-options.ts";
import { readUserFile } from "../files/disk.ts";
import type { Invocation, OptionSpec } from "./command.ts";
import { isElection, startCommandEngine, openElection } from "./election.ts";
import { printResult, printWarnings } from "./output.ts";
import { showElapsedTime } from "./progress.ts";
import { modelOptions, parseRunSettings, scenarioOptions, parseSetup, setupOptions } from "./setup.ts";

export const scoringOptions: Record<string, OptionSpec> = {
  parties: { value: "PARTY,PARTY", help: "keep the seat error and the calibration to these parties" },
  weighted: { help: "count each seat as many times as its weight" },
  correlation: { value: "X", help: "between seats, when a table's chances are simulated (default: 0.33)" },
  ...tableReadOptions,
  ...setupOptions,
};

export function readTable(invocation: Invocation, path: string): Promise<DeepPartial<UserFile>> {
  return readUserFile(path, parseReadOptions(invocation, path));
}

export interface ScoringInputs {
  engine: Engine;
  setup: DeepPartial<Setup>;
  marking: DeepPartial<ScoringOptions>;
  /** The forecast or odds to mark, where those are not the election's own. */
  table: DeepPartial<UserFile> | undefined;
}

/** Reads the operands: ELECTION, ELECTION RESULTS, TABLE ELECTION or TABLE RESULTS. */
export async function readScoringInputs(invocation: Invocation): Promise<ScoringInputs> {
  const [first = "", second] = invocation.operands;
  const election = second === undefined ? first : [first, second].find(isElection);
  if (second === undefined && !isElection(first) && statSync(first, { throwIfNoEntry: false })) {
    throw new InputError(`${first} is a table, so it needs RESULTS after it: a table or an election.`);
  }
  if (second !== undefined && isElection(first) && isElection(second)) {
    throw new InputError(`${first} and ${second} are both elections, but one must be a table.`);
  }
  const stray = Object.keys({ ...modelOptions, ...scenarioOptions }).find((name) =>
    invocation.hasOption(name),
  );
  if (election === undefined && stray) throw new InputError(`--${stray} needs an election, not two tables.`);

  const [engine, table, results] = await Promise.all([
    startCommandEngine(invocation),
    first === election ? undefined : readTable(invocation, first),
    second === undefined || second === election ? undefined : readTable(invocation, second),
  ]);
  return {
    engine,
    table,
    setup:
      election === undefined
        ? parseRunSettings(invocation, engine)
        : await parseSetup(invocation, engine, await openElection(engine, election)),
    marking: {
      results,
      parties: invocation.getText("parties")?.split(","),
      weighted: invocation.hasOption("weighted"),
      correlation: invocation.getNumber("correlation", 0, 1),
    },
  };
}

/** Prints an answer, whose JSON has the scores at its top level. */
export async function printScores<Name extends "score" | "odds">(
  invocation: Invocation,
  engine: Engine,
  op: Name,
  args: Args<Name>,
): Promise<void> {
  const { value, report, warnings } = await showElapsedTime("Scoring", () =>
    sendRequest(engine, op, args, { report: !invocation.hasOption("json") }),
  );
  printWarnings(warnings);
  const { scores, ...rest } = value;
  printResult(invocation, { ...scores, ...rest }, report);
}
