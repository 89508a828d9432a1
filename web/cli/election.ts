// Starting the engine and opening ELECTION, as most commands begin by doing.

import { closeSync, openSync, readSync, statSync } from "node:fs";
import { extname } from "node:path";
import { availableParallelism } from "node:os";
import type { Engine } from "../engine/engine.ts";
import type { ElectionInfo } from "../engine/messages.ts";
import { startEngine } from "../engine/node.ts";
import { isBuiltIn, resolveElection } from "../library/built-in.ts";
import type { Invocation, OptionSpec } from "./command.ts";
import { adoptElectionLocale, applyLocaleOptions } from "./locale.ts";
import { requestValue } from "./output.ts";

export const threadsOption: Record<string, OptionSpec> = {
  threads: { value: "N", help: "threads to use, which never changes a result (default: all cores)" },
};

/** An engine with the threads that --threads asks for, or else `defaultThreadCount`. */
export async function startCommandEngine(
  invocation: Invocation,
  defaultThreadCount = availableParallelism(),
): Promise<Engine> {
  const engine = await startEngine({
    threads: invocation.getInteger("threads", 1, 2 ** 31 - 1) ?? defaultThreadCount,
  });
  await applyLocaleOptions(invocation, engine);
  return engine;
}

function startsWithJsonObject(path: string): boolean {
  const prefix = Buffer.alloc(16);
  const descriptor = openSync(path, "r");
  readSync(descriptor, prefix);
  closeSync(descriptor);
  return prefix.toString().trimStart().startsWith("{");
}

/** Whether an operand names an election rather than a table or a map. A missing path with no extension is taken as an id. */
export function isElection(operand: string): boolean {
  if (isBuiltIn(operand)) return true;
  const status = statSync(operand, { throwIfNoEntry: false });
  if (!status) return extname(operand) === "";
  if (!status.isFile()) return status.isDirectory();
  return !/\.(geo|hex|topo)json$/i.test(operand) && startsWithJsonObject(operand);
}

/** Opens a built-in id, a directory or a packed file. Its `name` is its key in later requests. */
export async function openElection(
  engine: Engine,
  name: string,
  { lean = false, seats = true, parameters = true } = {},
): Promise<ElectionInfo> {
  const args = { election: name, seats, ...(await resolveElection(name, { lean })) };
  if (!parameters) args.files = args.files?.filter((file) => file.name !== "parameters.json");
  const info = await requestValue(engine, "open", args);
  return (await adoptElectionLocale(engine, info.locale)) ? requestValue(engine, "open", args) : info;
}
