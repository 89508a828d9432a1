import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sendRequest } from "../../web/engine/engine.ts";
import { startEngine } from "../../web/engine/node.ts";
import { parseDelimitedText } from "../../web/files/table.ts";
import { resolveElection } from "../../web/library/built-in.ts";
import { createTempDirectory, runCli, runCliJson, skipUnlessInstalled } from "../support/cli.ts";
import { writeListElection } from "../support/list-election.ts";

const engine = await startEngine();
const setup = { election: "tested", sims: 600 };

const openElection = async (name: string) =>
  sendRequest(engine, "open", { election: "tested", ...(await resolveElection(name)) });
const makeTable = (rows: string) => parseDelimitedText("mine.csv", `${rows.replaceAll(/;\s*/g, "\n")}\n`);
const scoreTable = async (rows: string) =>
  (await sendRequest(engine, "score", { setup, forecast: makeTable(rows) })).value;
const assertClose = (actual: number | undefined | null, expected: number, tolerance = 1e-9) => {
  assert.ok(Math.abs((actual ?? NaN) - expected) <= tolerance, `${actual} is not ${expected}`);
};

// By D'Hondt the result is red 2 and blue 1 in North, and one each in South. Green is below the threshold.
const ELECTION = writeListElection(
  { method: "dhondt", national_threshold: 0.1 },
  {
    seats: "seat,weight; North,3; South,2",
    earlier:
      "seat,party,votes; North,red,3000; North,blue,6100; North,green,900; South,red,4000; South,blue,4500; South,green,1500",
    result:
      "seat,party,votes; North,red,5500; North,blue,3700; North,green,800; South,red,4600; South,blue,4500; South,green,900",
    polls: "pollster,end,sample,red,blue,green; Acme,2030-04-20,2000,46,44,10; Best,2030-05-28,2000,46,44,10",
  },
);

const PROBABILITIES =
  "seat,party,seats,probability; North,red,1,0.6; North,red,2,0.4; North,blue,1,0.4; North,blue,2,0.6; South,red,1,0.9; South,blue,1,1; South,green,1,0.1";

test("a table of probabilities gets its ranked probability scores and its misallocated seats", async () => {
  await openElection(ELECTION);
  const { scores, lists, baselines } = await scoreTable(PROBABILITIES);
  // Red's and blue's second seats in North cost 0.6^2 each, and red's and green's in South 0.1^2 each.
  assertClose(scores?.brier_seats, 0.36 + 0.01);
  assert.deepEqual([scores?.seats, scores?.wrong, scores?.log_mean], [5, 1, undefined]);
  assertClose(scores?.seat_error, 0.7 + 0.6 + 0.1);
  const [north] = lists!.districts;
  assert.deepEqual(
    north!.parties.map(({ party, called, actual }) => [party, called, actual]),
    [
      ["red", 1, 2],
      ["blue", 2, 1],
    ],
  );
  assertClose(north!.parties[0]!.rps, 0.36);
  // The last election's votes give red 1 and blue 2 in North.
  assert.equal(baselines.find(({ id }) => id === "no_change")?.scores.wrong, 1);
});

test("tables of seats, vote shares, totals and national votes are each scored on what they give", async () => {
  await openElection(ELECTION);
  const seats = await scoreTable("seat,party,seats; North,red,1.5; North,blue,1.5; South,blue,2");
  assert.deepEqual([seats.scores?.wrong, seats.scores?.brier_seats], [0.5 + 1, undefined]);
  const shares = await scoreTable("seat,red,blue,green; North,80,15,5; South,45,50,5");
  assert.equal(shares.scores?.wrong, 1);
  const totals = await scoreTable("party,seats; red,4; blue,1");
  assert.deepEqual([totals.scores?.seat_error, totals.lists?.chambers[0]?.misallocated], [2, 1]);
  const votes = await scoreTable("party,share; red,48.5; blue,42");
  assertClose(votes.lists?.chambers[0]?.vote_error, (0.02 + 0.01) / 2);
});

test("a table that contradicts the districts is rejected by name", async () => {
  await openElection(ELECTION);
  for (const [rows, message] of [
    ["seat,party,seats; North,red,2; North,blue,2", /seats in North add up to 4\.0, but it has 3/],
    ["seat,party,seats,probability; South,red,3,1", /whole number from 0 to the 2 seats of South/],
    ["seat,party,seats,probability; South,red,0,0.2; South,red,2,0.3", /in South add up to 50/],
    ["seat,winner; North,red; South,red", /names one winner in each district/],
    ["seat,party,share; North,red,0.6; North,blue,0.4", /no vote shares in South/],
  ] as const)
    await assert.rejects(scoreTable(rows), message);
});

test("the model's threshold and expected scores agree with its forecast", async () => {
  await openElection(ELECTION);
  const forecast = (await sendRequest(engine, "forecast", { setup })).value;
  const { lists, expected, league } = (
    await sendRequest(engine, "score", { setup, rivals: [makeTable(PROBABILITIES)] })
  ).value;
  const chance = forecast.lists!.threshold.green!;
  assert.ok(chance > 0.1 && chance < 0.9, String(chance));
  const green = lists!.thresholds!.events.find(({ id }) => id === "green");
  assert.equal(green?.happened, false);
  assertClose(green.brier, chance ** 2);
  // The expected Brier score of an event of probability p is p (1 - p).
  let expectedBrier = 0;
  for (const probabilities of forecast.lists!.areas.flatMap((area) => Object.values(area.chances))) {
    let cumulative = 0;
    for (const probability of probabilities) {
      cumulative += probability;
      expectedBrier += (cumulative * (1 - cumulative)) / 2;
    }
  }
  assertClose(expected.find(({ id }) => id === "brier_seats")?.range.mean, expectedBrier, 1e-4);
  assertClose(league.rows[0]?.theirs?.brier_seats, 0.37);
  assert.ok(league.rows[0]!.beat! > 0 && league.rows[0]!.beat! < 1);
});

test("an exported forecast scores as the model does, and as its backtest does", () => {
  const options = ["--sims", "600", "--threads", "1"];
  const path = join(createTempDirectory(), "probabilities.csv");
  writeFileSync(path, runCli("export", ELECTION, "--file", "probabilities.csv", ...options).stdout);
  const { brier_seats, league } = runCliJson("score", path, ELECTION, ...options);
  assertClose(league.rows[0].theirs.brier_seats, brier_seats);
  const [backtest] = runCliJson("backtest", ELECTION, ...options).elections;
  assertClose(backtest.rows[0].brier_seats, brier_seats);
  assert.deepEqual(
    backtest.lists.map(({ days }: { days: number }) => days),
    [1, 7, 30],
  );
  const [heading = "", row = ""] = runCli(
    "export",
    ELECTION,
    "--file",
    "district_seats.csv",
    ...options,
  ).stdout.split("\n");
  assert.match(heading, /^simulation,north:red,north:blue/i);
  assert.equal(
    row
      .split(",")
      .slice(1)
      .reduce((sum, seats) => sum + Number(seats), 0),
    5,
  );
});

test(
  "de-2025's rivals have their published numbers of correct calls",
  skipUnlessInstalled("de-2025"),
  async () => {
    await openElection("de-2025");
    const { league, scores, lists, totals } = (await sendRequest(engine, "score", { setup })).value;
    const countCorrectCalls = (name: string) =>
      299 - league.rows.find((row) => row.name === name)!.theirs!.wrong!;
    assert.deepEqual(["election.de", "Wahlkreisprognose"].map(countCorrectCalls), [277, 266]);
    assertClose(countCorrectCalls("zweitstimme.org"), 270, 1);
    assert.equal(scores?.seats, 299);
    assert.equal(totals?.parties.find(({ party }) => party === "spd")?.actual, 120);
    const qualified = lists!.thresholds!.events.flatMap(({ id, happened }) => (happened ? [id] : []));
    assert.deepEqual(qualified.sort(), ["afd", "cdu", "csu", "grn", "linke", "spd"]);
    assert.equal(lists?.coalitions?.events.find(({ id }) => id === "black-red")?.happened, true);
  },
);

test("the backtest of a German election is wholly in English", skipUnlessInstalled("de-2025"), () => {
  const { stdout } = runCli("backtest", "de-2025", "--sims", "16");
  assert.match(stdout, /^Full model/m);
});
