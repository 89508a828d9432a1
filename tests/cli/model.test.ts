import assert from "node:assert/strict";
import { globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { commands } from "../../web/cli/registry.ts";
import { sendRequest, getTodayUtc } from "../../web/engine/engine.ts";
import { startEngine } from "../../web/engine/node.ts";
import { getPackagePath } from "../../web/engine/paths.ts";
import { resolveElection } from "../../web/library/built-in.ts";
import {
  assertInputError,
  runCli,
  runCliJson,
  skipUnlessInstalled,
  createTempDirectory,
} from "../support/cli.ts";
import { createEditedExample } from "../support/elections.ts";
import { assertNear } from "../support/scores.ts";

test("polls lists the polls known by a date, and explains one of them", () => {
  const { polls, trend } = runCliJson("polls", "example", "--as-of", "2021-02-18");
  assert.deepEqual([polls.at(-1).pollster, polls.at(-1).end], ["Newspoll", "2021-02-18"]);
  assert.equal(trend.length, 2);
  const { poll, steps } = runCliJson("polls", "example", "--poll", String(polls.at(-1).index));
  assert.equal(poll.end, "2021-02-18");
  assert.ok(steps.length > 0 && steps.every(({ chance }) => chance > 0 && chance < 0.5));
  assertInputError(["polls", "example", "--poll", "999"], /999/);
});

test(
  "an election still ahead says how old its latest poll is today",
  skipUnlessInstalled("uk-next"),
  async () => {
    const engine = await startEngine();
    await sendRequest(engine, "open", { election: "it", ...(await resolveElection("uk-next")) });
    const on = async (today) =>
      (await sendRequest(engine, "forecast", { setup: { election: "it", sims: 500 }, today })).value;
    const later = new Date(Date.parse((await on(undefined)).latest_poll) + 40 * 86_400_000);
    assert.match((await on(later.toISOString().slice(0, 10))).basis, /, 40 days ago/);
    // The command reads the clock itself, so midnight may pass while it runs.
    const before = getTodayUtc();
    const { basis } = runCliJson("forecast", "uk-next", "--sims", "500");
    assert.ok([(await on(before)).basis, (await on(getTodayUtc())).basis].includes(basis), basis);
    assert.doesNotMatch(runCliJson("forecast", "example", "--sims", "500").basis, /ago/);
    engine.close();
  },
);

test("sentences call a party by its noun, which saving keeps", () => {
  const directory = createEditedExample({
    "election.json": (text) => text.replace('"name": "Labor",', '"name": "Labor", "noun": "the Reds",'),
  });
  const saved = join(createTempDirectory(), "saved");
  runCliJson("new", saved, "--from", directory);
  assert.match(runCliJson("polls", saved).finding, /^The polls put the Reds \d+ points ahead/);
});

test("backtest sets the full model beside Basic, with its progress on stderr", () => {
  const { status, stdout, stderr } = runCli("backtest", "example", "--sims", "500", "--json");
  assert.equal(status, 0, stderr);
  assert.match(stderr, /\[\.+\] 0\/2 example/);
  const [full, basic] = JSON.parse(stdout).elections[0].rows;
  assert.deepEqual([full.model, basic.model], ["full", "basic"]);
  // The backtest must score the forecast that `forecast` and `score` give, from the same simulations.
  const card = runCliJson("score", "example", "--sims", "500");
  assertNear(full.brier_seats, card.brier_seats, 1e-6);
  assertNear(basic.brier_seats, card.baselines.find(({ id }) => id === "basic").scores.brier_seats, 1e-6);
});

test("backtest's seat vote error is that of the simulated forecast", skipUnlessInstalled("wa-2021"), () => {
  const [full] = runCliJson("backtest", "wa-2021", "--sims", "500", "--orders", "0").elections[0].rows;
  const { vote_errors } = runCliJson("score", "wa-2021", "--sims", "500");
  assertNear(full.vote_error, vote_errors.find(({ party }) => party === "two_party").mean_absolute, 1e-6);
});

test("fit writes parameters that the directory then uses", () => {
  const directory = createEditedExample();
  const path = join(directory, "parameters.json");
  rmSync(path, { force: true });
  const { parameters } = runCliJson("fit", directory, "--from", "example");
  assert.deepEqual(JSON.parse(readFileSync(path, "utf8")), parameters);
  const getSeats = () => runCliJson("forecast", directory, "--sims", "500").seats;
  const fitted = getSeats();
  writeFileSync(path, JSON.stringify({ ...parameters, seats: { ...parameters.seats, freedom: 100 } }));
  assert.notDeepEqual(getSeats(), fitted);
  assertInputError(["fit", "example"], /--out FILE/);
});

test("the manual names every command and option", async () => {
  const manual = globSync(getPackagePath("docs/*.md"))
    .map((path) => readFileSync(path, "utf8"))
    .join("");
  for (const [name, { loadCommand }] of Object.entries(commands)) {
    const words = [
      `hustings ${name}`,
      ...Object.keys((await loadCommand()).command.options).map((option) => `--${option}`),
    ];
    assert.deepEqual(
      words.filter((word) => !manual.includes(word)),
      [],
      name,
    );
  }
  assert.match(runCli("help", "forecast").stdout, /--as-of DATE/);
});
