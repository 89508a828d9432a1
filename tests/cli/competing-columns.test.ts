// Tables in which several columns could hold the winners, the chances or the prices.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../support/scores.ts";
import {
  assertForecastIsRead,
  assertResultIsRead,
  BRIER,
  importResult,
  scoreOdds,
  scoreTables,
  toCsv,
} from "../support/ward-tables.ts";

/** The first column of parties is wrong in every seat. */
const formatWinners = (headings: string, format = (party: string) => party) =>
  `ward,${headings}|Abbey,Blue,${format("Red")}|Bridge,Red,${format("Blue")}|Castle,Blue,${format("Red")}`;

test("a forecast's winners are not read from the last result beside them", async () => {
  const tables = [
    ...[
      "2021 result,2025 prediction",
      "2021 winner,2025 forecast",
      "Party,Forecast",
      "Winner2019,WinnerMRP",
      "Winner 2021,Model",
      "2017 winner,Current forecast",
      "Rating,Winner",
      "Old party,New party",
      "Held by,Won by",
      "Current party,Likely winner",
    ].map((headings) => formatWinners(headings)),
    formatWinners("Winner 2021,Forecast", (party) => `${party} gain from Others`),
    formatWinners("Party,Rating", (party) => `Lean ${party}`),
    formatWinners("Party,Prediction,Probability", (party) => `${party},70%`),
    "ward,Party,Prediction|Abbey,Red,Hold|Bridge,Red,Blue gain|Castle,Red,Hold",
  ];
  for (const table of tables) {
    const { seats, wrong } = await scoreTables({ "forecast.csv": toCsv(table) });
    assert.deepEqual([seats, wrong], [3, 0], table);
  }
});

test("a result's winners are not read from a prediction or the last result", async () => {
  for (const headings of [
    "Predicted party,Party",
    "Winner 2021,Elected party",
    "Party,New party",
    "Winner 2017,Party 2019",
    "GE17,Party",
    "Prior winner,Party",
    "Winner17,Winner19",
    "Party,Won by",
    "Party,Outcome",
  ])
    await assertResultIsRead(formatWinners(headings));
  for (const headings of ["Party,Gained by", "Held by,Gained by", "Incumbent party,Gain"])
    await assertResultIsRead(`ward,${headings}|Abbey,Red,|Bridge,Red,Blue|Castle,Red,`);
  await assertResultIsRead("ward,Party,Result|Abbey,Red,Hold|Bridge,Blue,Gain from Red|Castle,Red,Hold");
  await assertResultIsRead(
    "ward,Incumbent,Party,Elected,Party|Abbey,Al,Blue,Di,Red|Bridge,Bo,Red,Ed,Blue|Castle,Cy,Red,Cy,Red",
  );
});

test("a plain column of parties beside a dated one of winners is rejected as ambiguous", async () => {
  await assert.rejects(
    scoreTables({ "results.csv": toCsv(formatWinners("2017 winner,Party")) }),
    /either "Party" or "2017 winner" could name the winners/,
  );
});

test("one party's vote shares leave the rest to its opponent", async () => {
  const { seats, wrong } = await scoreTables({
    "forecast.csv": toCsv("ward,Red vote share|Abbey,0.6|Bridge,0.4|Castle,0.52"),
  });
  assert.deepEqual([seats, wrong], [3, 0]);
});

/** A stale figure and then one that implies the expected chances. */
function formatFigures(headings: string, format: (chance: number) => number): string {
  const rows = Object.entries({ Abbey: 0.8, Bridge: 0.3, Castle: 0.6 }).flatMap(([ward, chance]) => [
    `${ward},Red,${format(0.5)},${format(chance)}`,
    `${ward},Blue,${format(0.5)},${format(1 - chance)}`,
  ]);
  return [`ward,party,${headings}`, ...rows].join("|");
}

test("of prices at several times, the latest are read", async () => {
  for (const headings of [
    "Odds,Latest odds",
    "Starting odds,Final odds",
    "Was,Now",
    "Ante-post odds,Starting price",
    "Odds 1 March,Odds 1 May",
    "Odds (December),Odds (January)",
    "2025-03-01,2025-05-01",
    "Vote 2021,Acme",
  ]) {
    const odds = toCsv(formatFigures(headings, (chance) => Number((1 / chance).toFixed(12))));
    assertNear(await scoreOdds({ "odds.csv": odds }), BRIER);
  }
});

test("of probabilities at several times, the latest are read", async () => {
  for (const headings of [
    "Probability (March),Probability (May)",
    "Probability,Updated probability",
    "Last probability,Probability",
  ])
    await assertForecastIsRead(formatFigures(headings, (chance) => Number(chance.toFixed(2))));
});

test("columns of each party's votes are read beside one of the member's party", async () => {
  const { votes } = await importResult(
    "ward,Party,Red votes,Red percentage,Blue votes,Blue percentage,Total votes|Abbey,R,1200,57.1,900,42.9,2100|Bridge,B,700,41.4,990,58.6,1690",
  );
  assert.deepEqual(votes, { Abbey: "Red 1200, Blue 900", Bridge: "Red 700, Blue 990" });
});
