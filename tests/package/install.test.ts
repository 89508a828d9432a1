// Both installs start from a git repository of the working tree, and borrow this checkout's compiled
// WebAssembly through HUSTINGS_PREBUILT. Everything else is built afresh, as it would be for a user.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { before, test } from "node:test";
import { getPackagePath } from "../../web/engine/paths.ts";
import { listBuiltInElections } from "../../web/library/built-in.ts";
import { runCliJson, skipUnlessInstalled, createTempDirectory } from "../support/cli.ts";

const checkout = getPackagePath("");
const repository = createTempDirectory();
const fromTarball = createTempDirectory();

// The user's own Node, and nothing that `npm test` put into the environment.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|NODE_TEST)/.test(name)),
  ),
  PATH: [
    dirname(process.execPath),
    ...process.env.PATH!.split(":").filter((directory) => !/\.toolchain|node_modules/.test(directory)),
  ].join(":"),
  HUSTINGS_PREBUILT: checkout,
};
const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });

function install(directory: string, ...specifiers: string[]) {
  writeFileSync(join(directory, "package.json"), '{ "type": "module", "private": true }');
  run(directory, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...specifiers);
}

function assertWorks(directory: string) {
  const hustings = (...args: string[]) =>
    run(directory, join(directory, "node_modules/.bin/hustings"), ...args);
  assert.deepEqual(JSON.parse(hustings("forecast", "example", "--json")), runCliJson("forecast", "example"));
  hustings("publish", "example", "--out", "site");
  assert.match(readFileSync(join(directory, "site/index.html"), "utf8"), /<h1>/);
}

before(() => {
  const files = run(checkout, "git", "ls-files", "--cached", "--others", "--exclude-standard").split("\n");
  for (const file of files.filter((each) => each && existsSync(join(checkout, each)))) {
    mkdirSync(dirname(join(repository, file)), { recursive: true });
    cpSync(join(checkout, file), join(repository, file));
  }
  run(repository, "git", "init", "--quiet");
  run(repository, "git", "add", "--all");
  run(
    repository,
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.org",
    "commit",
    "--quiet",
    "-m",
    "Test",
  );
  symlinkSync(join(checkout, "node_modules"), join(repository, "node_modules"));
  const tarball = run(repository, "npm", "pack", "--silent").trim();
  install(fromTarball, "--ignore-scripts", "--offline", join(repository, tarball));
});

test("the tarball installs with no script, compiler or other package, and its commands work", () => {
  assert.deepEqual(
    readdirSync(join(fromTarball, "node_modules")).filter((name) => !name.startsWith(".")),
    ["hustings"],
  );
  assertWorks(fromTarball);
});

test("the package holds an unlicensed rival only as its scores", skipUnlessInstalled("uk-2024"), () => {
  const marks = JSON.parse(
    run(fromTarball, "node_modules/.bin/hustings", "score", "uk-2024", "--json", "--sims", "1000"),
  );
  const whole = runCliJson("score", "uk-2024", "--sims", "1000");
  const names = ({ league }) => league.rows.map(({ name }) => name).sort();
  assert.deepEqual(names(marks), names(whole));
  assert.ok(marks.subjects.length < whole.subjects.length);
});

test("the manual's library example type-checks and runs", () => {
  const example = /```js\n([^]*?)```/.exec(readFileSync(getPackagePath("docs/library.md"), "utf8"))![1];
  writeFileSync(join(fromTarball, "example.js"), example);
  writeFileSync(
    join(fromTarball, "typed.ts"),
    `${example}\n// @ts-expect-error\nawait election.forecast({ sims: "many" });\n`,
  );
  const tsc = getPackagePath("node_modules/@typescript/native/bin/tsc");
  run(
    fromTarball,
    process.execPath,
    tsc,
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--skipDefaultLibCheck",
    "typed.ts",
  );
  assert.ok(run(fromTarball, "node", "example.js").includes(runCliJson("forecast", "example").headline));
});

test("an install from a git URL builds the package, and its commands work", () => {
  // The tarball's build has packed every election, which is the slowest step, so this one has only the example.
  const prebuilt = (env.HUSTINGS_PREBUILT = createTempDirectory());
  mkdirSync(join(prebuilt, "build/elections"), { recursive: true });
  for (const path of [".toolchain", "dist", "build/wasm"])
    symlinkSync(join(checkout, path), join(prebuilt, path));
  cpSync(join(checkout, "build/elections/example.json"), join(prebuilt, "build/elections/example.json"));
  const index = listBuiltInElections().filter(({ id }) => id === "example");
  writeFileSync(join(prebuilt, "build/elections/index.json"), JSON.stringify(index));
  const directory = createTempDirectory();
  install(directory, `git+file://${repository}`);
  assertWorks(directory);
});

test("with no mirror and no network the example is built alone, and one line says so", () => {
  const bare = { ...env, HUSTINGS_MIRROR: createTempDirectory(), HUSTINGS_UPSTREAM: "off" };
  const { status, stderr } = spawnSync(process.execPath, ["scripts/data/build.ts"], {
    cwd: repository,
    env: bare,
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  assert.match(stderr, /^[^\n]*uk-2024[^\n]*\n$/);
  const { elections } = JSON.parse(run(repository, "node", "dist/cli/hustings.js", "list", "--json"));
  assert.deepEqual(
    elections.map(({ id }) => id),
    ["example"],
  );
  assert.match(run(repository, "node", "dist/cli/hustings.js", "forecast", "example"), /Labor/);
});
