// Functions that the build steps share. The working directory is the checkout's root.

import { spawn } from "node:child_process";
import { existsSync, globSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, dirname, resolve as resolvePath } from "node:path";

/** A quick build links and bundles without optimising for size. */
export const isQuickBuild = process.env.HUSTINGS_QUICK === "1";

/** A failure whose message is sufficient without a stack trace. */
export class BuildStepError extends Error {}

/** Runs a program. `output` is its stdout and stderr, and is empty if `stdio` is "inherit". */
export function captureProgram(
  program: string,
  args: string[],
  stdio: "pipe" | "inherit" = "pipe",
): Promise<{ succeeded: boolean; output: string }> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { stdio });
    let output = "";
    for (const stream of [child.stdout, child.stderr])
      stream?.setEncoding("utf8").on("data", (text: string) => (output += text));
    child
      .on("error", (error) => reject(new BuildStepError(`Could not run ${program}: ${error.message}`)))
      .on("close", (status) => resolve({ succeeded: status === 0, output }));
  });
}

/** Runs a program, and throws if it fails. If `quiet`, its output is shown only on failure. */
export async function runProgram(program: string, args: string[], { quiet = false } = {}): Promise<void> {
  const { succeeded, output } = await captureProgram(program, args, quiet ? "pipe" : "inherit");
  if (!succeeded) throw new BuildStepError(`${output}Failed: ${[program, ...args].join(" ").slice(0, 200)}`);
}

/** Runs a script's entry point, and exits with status 1 if it throws. */
export async function runScript(entryPoint: () => Promise<void>): Promise<void> {
  try {
    await entryPoint();
  } catch (error) {
    console.error(error instanceof BuildStepError ? error.message : error);
    process.exit(1);
  }
}

/** Keeps the modification time of an unchanged file, so that its dependents are not rebuilt. */
export function writeIfChanged(path: string, content: string | Uint8Array): void {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(content))) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Runs `step` unless it has run since the last change to the files that match `inputPatterns`. */
export async function runIfChanged(
  name: string,
  inputPatterns: string[],
  step: () => Promise<void>,
): Promise<void> {
  const stampPath = `build/stamps/${name}`;
  const stamp = globSync(inputPatterns)
    .sort()
    .map((path) => `${path} ${statSync(path).mtimeMs}`)
    .join("\n");
  if (existsSync(stampPath) && readFileSync(stampPath, "utf8") === stamp) return;
  await step();
  writeIfChanged(stampPath, stamp);
}

export async function runTimed(name: string, step: () => Promise<void>): Promise<void> {
  const startTime = performance.now();
  await step();
  console.log(`${name}: done in ${((performance.now() - startTime) / 1000).toFixed(0)} s`);
}

/**
 * Installs the linters and NumPy, which building and testing do not need, and then puts them on this process's PATH.
 * A concurrent build would otherwise find their Python while it is half installed.
 */
export async function installLintPrefix(): Promise<void> {
  await runProgram("bash", ["emsdk-setup.sh", "lint"]);
  process.env.PATH = [resolvePath(".toolchain/lint/bin"), process.env.PATH].join(delimiter);
}
