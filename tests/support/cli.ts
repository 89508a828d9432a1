// Running the built command as a user would, and what tests share about directories and missing data.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempDisposableSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getPackagePath } from "../../web/engine/paths.ts";
import { isBuiltIn } from "../../web/library/built-in.ts";

export const CLI_PATH = getPackagePath("dist/cli/hustings.js");

export function runCli(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI_PATH, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}

/** The JSON document of a command that must succeed. */
export function runCliJson(...args: string[]) {
  const { status, stdout, stderr } = runCli(...args, "--json");
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** Asserts exit 2, with nothing on stdout and a message that matches. */
export function assertInputError(args: string[], message: RegExp): void {
  const { status, stdout, stderr } = runCli(...args);
  assert.equal(status, 2, `${args.join(" ")}\n${stderr}`);
  assert.match(stderr, message);
  assert.equal(stdout, "");
}

const tempRoot = mkdtempDisposableSync(join(tmpdir(), "hustings-"));
process.on("exit", () => tempRoot.remove());

/** A new empty directory outside the checkout, removed when the test file ends. */
export function createTempDirectory(): string {
  return mkdtempSync(join(tempRoot.path, "test-"));
}

/** Test options that skip a test whose built-in elections were left out: `test(name, skipUnlessInstalled("uk-2024"), ...)`. */
export function skipUnlessInstalled(...ids: string[]): { skip: string | false } {
  const missing = ids.filter((id) => !isBuiltIn(id));
  return { skip: missing.length > 0 && `no data for ${missing.join(", ")}` };
}
