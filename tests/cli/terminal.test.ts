import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { CLI_PATH, createTempDirectory, runCli } from "../support/cli.ts";

function runWithTerminalStderr(...args: string[]) {
  const preload = "data:text/javascript,process.stderr.isTTY=true";
  const result = spawnSync(process.execPath, ["--import", preload, CLI_PATH, ...args], { encoding: "utf8" });
  assert.equal(result.status, 0, result.stderr);
  return result;
}

test("many simulations show progress on a terminal, which changes no figure", () => {
  const args = ["forecast", "example", "--sims", "300000", "--json"];
  const [terminal, piped] = [runWithTerminalStderr(...args), runCli(...args)];
  assert.match(terminal.stderr, /\[#+\.+\] \d+\/300000 simulations/);
  assert.ok(terminal.stderr.endsWith("\r\x1b[K"));
  assert.deepEqual([piped.stdout, piped.stderr], [terminal.stdout, ""]);
});

test("fit and publish show progress on a terminal", () => {
  const directory = createTempDirectory();
  const fit = ["fit", "example", "--from", "example", "--out", join(directory, "fitted.json")];
  assert.match(runWithTerminalStderr(...fit).stderr, /Fitting/);
  const publish = ["publish", "example", "--single-file", "--out", join(directory, "site")];
  assert.match(runWithTerminalStderr(...publish).stderr, /\] 0\/3 forecasting[^]*\] 2\/3 writing/);
});

test("score shows progress on a terminal, and erases it", () => {
  const { stderr } = runWithTerminalStderr("score", "example", "--sims", "200");
  assert.match(stderr, /Scoring/);
  assert.ok(stderr.endsWith("\r\x1b[K"));
});

test("a pipe that its reader has closed is not an error", async () => {
  for (const line of [
    "--help",
    "export example --file winners.csv --sims 200",
    "backtest example --sims 200",
  ]) {
    const child = spawn(process.execPath, [CLI_PATH, ...line.split(" ")]);
    child.stdout.destroy();
    child.stderr.destroy();
    assert.deepEqual(await once(child, "exit"), [0, null], line);
  }
});
