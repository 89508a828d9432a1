// `npm run lint`: every formatter, linter and type checker. Arguments narrow it to those files or directories.

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { writeMessageTypes } from "./build/message-types.ts";
import { BuildStepError, captureProgram, installLintPrefix, runScript, runTimed } from "./build/steps.ts";
import { listTidyArguments } from "./lint/tidy.ts";

type Command = [program: string, ...args: string[]];

async function listSourceFiles(pathspecs: string[]): Promise<string[]> {
  const options = ["--cached", "--others", "--exclude-standard"];
  const { succeeded, output } = await captureProgram("git", ["ls-files", ...options, "--", ...pathspecs]);
  if (!succeeded) throw new BuildStepError(output);
  return output.split("\n").filter((path) => existsSync(path));
}

async function listCommands(paths: string[]): Promise<Command[]> {
  const filterPaths = (pattern: RegExp): string[] => paths.filter((path) => pattern.test(path));
  const applyTo = (pattern: RegExp, ...command: Command): Command[] =>
    filterPaths(pattern).length > 0 ? [[...command, ...filterPaths(pattern)]] : [];
  const typeCheck: Command[] = filterPaths(/\.ts$/).length > 0 ? [["tsc", "--build"]] : [];
  return [
    ...(await listTidyArguments(filterPaths(/\.cpp$/))).map((args): Command => ["clang-tidy", ...args]),
    ...applyTo(/\.[jt]s$/, "eslint", "--max-warnings=0"),
    ...typeCheck,
    ...applyTo(/\.([jt]s|css|json)$/, "prettier", "--check", "--log-level=warn"),
    ...applyTo(/\.[ch]pp$/, "clang-format", "--dry-run", "--Werror"),
    ...applyTo(/\.py$/, "ruff", "check"),
    ...applyTo(/\.py$/, "ruff", "format", "--check"),
    ...applyTo(/^(?!tests\/).*\.py$/, "mypy"),
    ...applyTo(/\.sh$|^\.ci\/run$/, "shellcheck"),
  ];
}

async function runLinters(): Promise<void> {
  await installLintPrefix();
  writeMessageTypes();
  const queue = (await listCommands(await listSourceFiles(process.argv.slice(2)))).values();
  let failureCount = 0;
  const runWorker = async (): Promise<void> => {
    for (const [program, ...args] of queue) {
      const { succeeded, output } = await captureProgram(program, args);
      if (succeeded) continue;
      failureCount++;
      console.error(`${program}:\n${output}`);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, runWorker));
  if (failureCount > 0) throw new BuildStepError(`${failureCount} of the checks failed.`);
}

await runScript(() => runTimed("Lint", runLinters));
