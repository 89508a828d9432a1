// What `new` and `check` share: loose tables, and the election that they are added to.

import { type Args, type Engine, InputError } from "../engine/engine.ts";
import { listTableNames, parseReadOptions, tableReadOptions } from "./read-options.ts";
import { readUserFiles } from "../files/disk.ts";
import { resolveElection } from "../library/built-in.ts";
import type { Invocation, OptionSpec } from "./command.ts";
import { requestValue } from "./output.ts";

export const tableOptions: Record<string, OptionSpec> = {
  kind: {
    value: "TABLE=KIND",
    repeat: true,
    help: "what a table is: earlier, polls, rival, odds, traits...",
  },
  ...tableReadOptions,
};

export async function readDraftTables(
  invocation: Invocation,
  paths: string[],
): Promise<Args<"draft">["tables"]> {
  const files = (await Promise.all(paths.map((path) => readUserFiles(path)))).flat();
  for (const file of files) file.read = parseReadOptions(invocation, file.name);
  const kinds = new Map(
    invocation.getList("kind").map((pair) => [pair.replace(/=[^=]*$/, ""), pair.replace(/^.*=/, "")]),
  );
  for (const name of kinds.keys()) {
    if (!files.some((file) => listTableNames(file.name).includes(name)))
      throw new InputError(`--kind names "${name}", which is not one of the tables.`);
  }
  return files.map((file) => ({
    file,
    kind: kinds.get(listTableNames(file.name).find((name) => kinds.has(name)) ?? ""),
  }));
}

/** A directory goes as its files, so that its faults are listed with the tables'. */
export async function openDraftBase(engine: Engine, election: string): Promise<Args<"draft">> {
  const source = await resolveElection(election);
  if (source.files) return { folder: source.files };
  await requestValue(engine, "open", { election, ...source });
  return { base: election };
}
