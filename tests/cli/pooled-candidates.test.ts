// Elections in which many small candidates together have as many votes as the winner.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createTempDirectory, runCli, runCliJson } from "../support/cli.ts";
import { createElection, prepareNewCommand } from "../support/elections.ts";

const OPTIONS = ["--sims", "2048", "--threads", "1"];
const POLLS = ["pollster,date,Red,Blue,Others", "A,2026-05-20,35,32,33", "B,2026-05-22,35,32,33"];
/** Red has 2,900 to 4,070 votes, Blue 3,700 to 2,530, and six to ten small candidates 400 each. */
const SEATS = Array.from({ length: 40 }, (_, index) => ({
  name: `Seat ${index}`,
  red: 2900 + 30 * index,
  blue: 3700 - 30 * index,
  smallCount: 6 + ((7 * index) % 5),
}));

const makeLongTable = (getLabel: (index: number) => string) => [
  "seat,candidate,party,votes",
  ...SEATS.flatMap(({ name, red, blue, smallCount }, seat) => [
    `${name},Red Member${seat},Red,${red}`,
    `${name},Blue Member${seat},Blue,${blue}`,
    ...Array.from({ length: smallCount }, (_, index) => `${name},Small Name${index},${getLabel(index)},400`),
  ]),
];
const WIDE_TABLE = [
  "seat,Red,Blue,Others",
  ...SEATS.map(({ name, red, blue, smallCount }) => `${name},${red},${blue},${400 * smallCount}`),
];
const TABLES = {
  independents: makeLongTable(() => "Independent"),
  "named others": makeLongTable(() => "Other"),
  "a sum with winners": WIDE_TABLE.map((row, index) =>
    index === 0 ? `${row},winner` : `${row},${SEATS[index - 1].red > SEATS[index - 1].blue ? "Red" : "Blue"}`,
  ),
  "a sum alone": WIDE_TABLE,
};

for (const [form, rows] of Object.entries(TABLES)) {
  test(`candidates who never had 5% do not win together, given as ${form}`, () => {
    const election = createElection({ "2022.csv": rows, "polls.csv": POLLS });
    const { parties, seats } = runCliJson("forecast", election, ...OPTIONS);
    const small = parties.filter(({ id }) => id !== "red" && id !== "blue");
    assert.ok(small.reduce((sum, { seats }) => sum + seats.mean, 0) < 1.5, JSON.stringify(small));
    assert.ok(Math.abs(small.reduce((sum, { vote }) => sum + vote.mean, 0) - 0.33) < 0.02);
    assert.ok(seats.every(({ holder }) => holder === "red" || holder === "blue"));
  });
}

test("a sum of others that leads a seat is passed over with a warning, unless it is far above the usual", () => {
  const rows = [...WIDE_TABLE, "Island,2000,2000,9000"];
  const args = prepareNewCommand({ "2022.csv": rows });
  const { stdout, stderr } = runCli(...args);
  assert.match(stdout + stderr, /"Others" has the most votes in Seat 2, .*several candidates/);
  const { seats } = runCliJson("forecast", args[1], ...OPTIONS);
  assert.equal(seats.find(({ name }) => name === "Island").holder, "others");
});

test("a seat shows its small candidates as one row, and a declared sum of them does not win it", () => {
  const election = createElection({ "2022.csv": TABLES["named others"], "polls.csv": POLLS });
  const { candidates } = runCliJson("forecast", election, "--seat", "Seat 2", ...OPTIONS);
  assert.equal(candidates.length, 3);
  const pooled = candidates.at(-1);
  assert.equal(pooled.note, "Several candidates");
  assert.ok(Math.abs(pooled.why[0].change - 4000 / 10_600) < 1e-6);

  const declaredPath = join(createTempDirectory(), "declared.csv");
  writeFileSync(declaredPath, "seat,Red,Blue,Other\nSeat 2,3500,3000,4100\n");
  const { seats } = runCliJson("forecast", election, "--declared", declaredPath, ...OPTIONS);
  assert.equal(seats[2].win.red, 1);
});
