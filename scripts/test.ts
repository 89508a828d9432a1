// `npm test`: builds everything, then runs the C++ tests beside those under Node, browsers included.
// Arguments narrow it: "native" for the C++ tests, or test files and patterns for Node's.
// --sanitize runs the C++ tests under ASan and UBSan, and --lint runs the linters too.

import { existsSync, globSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { findBrowser, formatInstallInstructions, listMissingDebianPackages } from "./browsers.ts";
import { buildDistribution } from "./build.ts";
import { configurePreset } from "./build/compile.ts";
import { BuildStepError, installLintPrefix, runProgram, runScript, runTimed } from "./build/steps.ts";

const RESULTS_DIRECTORY = "build/test-results";
const jobCount = String(Math.min(availableParallelism(), 4));

/** Installs missing browsers where that needs no password. Without Firefox, its tests are skipped. */
async function ensureBrowsers(): Promise<void> {
  const missing = listMissingDebianPackages();
  if (missing.length > 0 && process.getuid?.() === 0 && existsSync("/usr/bin/apt-get")) {
    console.log(`Installing ${missing.join(" and ")}`);
    const apt = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"];
    await runProgram("env", [...apt, "update"], { quiet: true });
    await runProgram("env", [...apt, "install", "-y", "--no-install-recommends", ...missing], {
      quiet: true,
    });
  }
  if (!findBrowser("chromium")) throw new BuildStepError(`${formatInstallInstructions("chromium")}.`);
}

/** Uses the CPU time that the WebAssembly build and the Node tests leave, in their serial steps and their waits. */
function runAtLowPriority(command: string[], options?: { quiet: boolean }): Promise<void> {
  return runProgram("nice", command, options);
}

async function buildNativeTests(preset: string): Promise<void> {
  await configurePreset(preset);
  await runAtLowPriority(["cmake", "--build", "--preset", preset, "--parallel", jobCount], { quiet: true });
}

function runNativeTests(preset: string): Promise<void> {
  const report = `GTEST_OUTPUT=xml:${resolve(RESULTS_DIRECTORY)}/`;
  return runTimed("C++ tests", () => runAtLowPriority(["env", report, "ctest", "--preset", preset]));
}

async function runNodeTests(patterns: string[]): Promise<void> {
  // Several test files would otherwise build the training elections concurrently.
  await runProgram("node", ["scripts/data/build-training.ts"], { quiet: true });
  const reporters = Object.entries({ spec: "stdout", junit: `${RESULTS_DIRECTORY}/node.xml` }).flatMap(
    ([name, to]) => [`--test-reporter=${name}`, `--test-reporter-destination=${to}`],
  );
  // Each test file would otherwise compile Playwright and strip the types of its imports again.
  const compileCache = `NODE_COMPILE_CACHE=${resolve("build/compile-cache")}`;
  await runTimed("Node and browser tests", () =>
    runProgram("env", [
      compileCache,
      "node",
      "--test",
      `--test-concurrency=${jobCount}`,
      ...reporters,
      ...patterns,
    ]),
  );
}

/** Both kinds of test report in JUnit's form. */
function listSkippedTests(): string[] {
  const skipped = /<testcase name="([^"]*)"[^>]*>\s*<skipped/g;
  return globSync(`${RESULTS_DIRECTORY}/*.xml`).flatMap((path) =>
    [...readFileSync(path, "utf8").matchAll(skipped)].map(([, name]) => name ?? ""),
  );
}

await runScript(async () => {
  const { values, positionals: selection } = parseArgs({
    options: { sanitize: { type: "boolean" }, lint: { type: "boolean" } },
    allowPositionals: true,
  });
  const patterns =
    selection.length > 0 ? selection.filter((name) => name !== "native") : ["tests/**/*.test.ts"];
  rmSync(RESULTS_DIRECTORY, { recursive: true, force: true });
  mkdirSync(RESULTS_DIRECTORY, { recursive: true });
  const preset = values.sanitize ? "sanitize" : "native";
  const hasNativeTests = selection.length === 0 || selection.includes("native");
  const build = runTimed("Build", buildDistribution);
  const nativeBuild = hasNativeTests && runTimed("Native build", () => buildNativeTests(preset));
  const outcomes = await Promise.allSettled([
    Promise.all([build, patterns.length > 0 && ensureBrowsers()]).then(() =>
      patterns.length > 0 ? runNodeTests(patterns) : undefined,
    ),
    nativeBuild && Promise.all([build, nativeBuild]).then(() => runNativeTests(preset)),
    // The linters reconfigure the build directories, so they wait for both builds.
    values.lint &&
      Promise.allSettled([build, nativeBuild, installLintPrefix()]).then(() =>
        runAtLowPriority(["node", "scripts/lint.ts"]),
      ),
  ]);
  const failures = outcomes.flatMap((outcome) =>
    outcome.status === "rejected" ? [String(outcome.reason)] : [],
  );
  if (failures.length > 0) throw new BuildStepError([...new Set(failures)].join("\n"));

  const skipped = listSkippedTests();
  if (skipped.length === 0) return;
  const notice = `Skipped: ${skipped.join("; ")}.`;
  const mirrored = existsSync(process.env.HUSTINGS_MIRROR ?? "../shared/data");
  if (process.env.CI === "true" && mirrored)
    throw new BuildStepError(`${notice} With the data mirror, CI allows no skips.`);
  console.log(notice);
});
