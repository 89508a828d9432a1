#!/usr/bin/env node
// The `hustings` command. Exit 0 on success, 2 for bad input, and 1 for a fault of Hustings itself.

import { readFileSync } from "node:fs";
import { InputError } from "../engine/engine.ts";
import { getPackagePath } from "../engine/paths.ts";
import { Invocation } from "./command.ts";
import { formatCommandHelp, formatGeneralHelp } from "./help.ts";
import { CLEAR_LINE } from "./progress.ts";
import { commands } from "./registry.ts";

const isHelpOption = (word: string): boolean => word === "--help" || word === "-h";

async function runCommandLine([name = "help", ...args]: string[]): Promise<void> {
  if (name === "--version") {
    return console.log(
      (JSON.parse(readFileSync(getPackagePath("package.json"), "utf8")) as { version: string }).version,
    );
  }
  if (name === "help" || isHelpOption(name)) {
    return args[0] === undefined ? console.log(formatGeneralHelp()) : runCommandLine([args[0], "--help"]);
  }
  const entry = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!entry) {
    throw new InputError(
      `There is no command "${name}". The commands are ${Object.keys(commands).join(", ")}.`,
    );
  }
  const { command } = await entry.loadCommand();
  if (args.some(isHelpOption)) return console.log(formatCommandHelp(name, entry.summary, command));
  await command.run(new Invocation(name, command, args));
}

/** A file that is missing, forbidden or in the way is the user's to mend, like any other bad input. */
function isInputError(error: unknown): error is Error {
  return error instanceof InputError || (error instanceof Error && "syscall" in error);
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
// Progress and warnings that nobody reads must not stop the work.
process.stderr.on("error", () => undefined);

try {
  await runCommandLine(process.argv.slice(2));
} catch (error) {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  console.error(isInputError(error) ? `hustings: ${error.message}` : error);
  process.exitCode = isInputError(error) ? 2 : 1;
}
// An explicit exit skips disposing of the engine, which takes a twentieth of a short command.
process.once("beforeExit", () => process.exit());
