// Forecasts and odds that are easy to misread.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../support/scores.ts";
import { readTableFixture } from "../support/tables.ts";
import {
  assertExpectedScore,
  assertForecastIsRead,
  assertResultIsRead,
  BRIER,
  importResult,
  RESULTS,
  scoreOdds,
  scoreTables,
  toCsv,
} from "../support/ward-tables.ts";

test("votes and chances with no party count among the others", async () => {
  await assertExpectedScore(readTableFixture("blank-party-for-others"));
  const { votes } = await importResult(
    "ward,candidate,party,votes|Abbey,A T,Red,90|Abbey,B W,Blue,50|Abbey,Write-in,,3|Abbey,Z Z,,8",
  );
  assert.equal(votes.Abbey, "Red 90, Blue 50, Others 3, Independent 8");
});

test("a winner whom the forecast does not name had no chance, unless misspelt", async () => {
  const { seats, impossible, warnings } = await scoreTables({
    "results.csv": RESULTS.replace("Blue", "Pirate"),
  });
  assert.deepEqual([seats, impossible], [3, 1]);
  assert.match(warnings, /"Pirate".*no chance/);
  await assert.rejects(
    scoreTables({ "results.csv": RESULTS.replace("Blue", "Bleu") }),
    /Did you mean "Blue"/,
  );
  await assertResultIsRead("ward,winner|Abbey,R|Bridge,B|Castle,R");
});

test("one party's chances, on a row for each seat, leave the rest to the others", async () => {
  const { brier_seats } = await scoreTables({
    "forecast.csv": toCsv("ward,party,probability|Abbey,Red,0.9|Bridge,Red,0.3|Castle,Red,0.6"),
  });
  assertNear(brier_seats, 0.1 ** 2 + 0.3 ** 2 + 0.4 ** 2);
});

test("outcomes and counters beside chances are not parties", async () => {
  await assertExpectedScore(readTableFixture("outcome-columns-as-forecast"));
  await assertForecastIsRead(
    "ward,Red,Blue,Held,Lost,Polls|Abbey,0.8,0.2,1,0,12|Bridge,0.3,0.7,0,1,4|Castle,0.6,0.4,1,0,7",
  );
  await assertForecastIsRead("ward,red_prob|Abbey,0.8|Bridge,0.3|Castle,0.6");
});

test("a forecast is dated by its date, whatever its timestamp", async () => {
  await assertExpectedScore(readTableFixture("timestamp-beside-date"));
  await assertForecastIsRead(
    "timestamp,ward,Red,Blue|9:15 pm 11 Apr 2030,Abbey,0.8,0.2|08:15:00 11 Apr 2030,Abbey,0.1,0.9|" +
      "08:15:00 11 Apr 2030,Bridge,0.3,0.7|08:15:00 11 Apr 2030,Castle,0.6,0.4",
  );
});

test("a forecast of several models names the column that selects one", async () => {
  const forecast = toCsv(
    "ward,kind,Red,Blue|Abbey,lite,0.8,0.2|Abbey,full,0.7,0.3|Bridge,lite,0.3,0.7|Bridge,full,0.2,0.8",
  );
  await assert.rejects(scoreTables({ "forecast.csv": forecast }), /--where "kind=full"/);
});

test("the form of odds is the one that gives a plausible margin", async () => {
  const sumSquares = (...losers: number[]) => losers.reduce((sum, chance) => sum + chance ** 2, 0);
  const expected = sumSquares(0.25 / 1.05, 1 / 3 / (0.8 + 1 / 3), 0.4 / 1.025);
  assertNear(await scoreOdds(readTableFixture("whole-number-fractional-odds")), expected);
  for (const text of [
    "ward,Red,Blue|Abbey,1/4,4|Bridge,7/3,3/7|Castle,2/3,6/4",
    "ward,party,price|Abbey,Red,0.8|Abbey,Blue,0.2|Bridge,Red,0.3|Bridge,Blue,0.7|Castle,Red,0.6|Castle,Blue,0.4",
    "ward,Red,Blue|Abbey,80,20|Bridge,30,70|Castle,60¢,40¢",
  ])
    assertNear(await scoreOdds({ "odds.csv": toCsv(text) }), BRIER);
  await assert.rejects(
    scoreOdds({ "odds.csv": toCsv("ward,Red,Blue|Abbey,4,9|Bridge,6,3|Castle,3,5") }),
    /imply less than 90%/,
  );
});

test("several bookmakers' prices are averaged", async () => {
  // In Abbey they imply 100% and 60% for Red, and 0% and 40% for Blue.
  const prices = [
    ["Abbey,Red", 1, 5 / 3],
    ["Abbey,Blue", 1e8, 2.5],
    ["Bridge,Red", 10 / 3, 10 / 3],
    ["Bridge,Blue", 10 / 7, 10 / 7],
    ["Castle,Red", 5 / 3, 5 / 3],
    ["Castle,Blue", 2.5, 2.5],
  ];
  const wide = ["ward,party,Acme,Zenith", ...prices.map((row) => row.join(","))];
  const long = [
    "ward,party,firm,odds",
    ...prices.flatMap(([runner, a, z]) => [`${runner},Acme,${a}`, `${runner},Zenith,${z}`]),
  ];
  for (const rows of [wide, long])
    assert.ok(Math.abs((await scoreOdds({ "odds.csv": rows.join("\n") })) - BRIER) < 1e-6);
});

test("a small figure beside chances that add up exactly is not a party", () =>
  assertForecastIsRead("ward,Red,Blue,tipping|Abbey,0.8,0.2,0.01|Bridge,0.3,0.7,0.02|Castle,0.6,0.4,0.04"));

test("of a result's columns for several years, the latest are read", async () => {
  await assertResultIsRead("ward,winner_2019,winner_2024|Abbey,Blue,Red|Bridge,Red,Blue|Castle,Blue,Red");
  await assertResultIsRead(
    "ward,Red 2019,Blue 2019,Red 2024,Blue 2024|Abbey,1,9,9,1|Bridge,9,1,1,9|Castle,1,9,9,1",
  );
  await assertResultIsRead(
    "ward,party,votes 2019,votes 2024|Abbey,Red,1,9|Abbey,Blue,9,1|Bridge,Red,9,1|Bridge,Blue,1,9|Castle,Red,1,9|Castle,Blue,9,1",
  );
});

test("a winner may be a name beside a party, or the party in first position", async () => {
  await assertResultIsRead("ward,winner,party|Abbey,Ann Tarn,Red|Bridge,Bo Lind,Blue|Castle,Cy Moss,Red");
  await assertResultIsRead(
    "ward,party,position|Abbey,Red,1|Abbey,Blue,2|Bridge,Red,2|Bridge,Blue,1|Castle,Red,1|Castle,Blue,2",
  );
});

test("a forecast is read from the predicted columns and a result from the actual ones", async () => {
  for (const headings of [
    "Predicted winner,Actual winner",
    "Prediction,Winner",
    "Projected,Result",
    "Forecast,Actual",
    "Pick,Outcome",
    "Forecast result,Winner",
    "Model,Actual",
  ]) {
    const table = toCsv(`ward,${headings}|Abbey,Red,Red|Bridge,Red,Blue|Castle,Blue,Red`);
    const { seats, wrong } = await scoreTables({ "forecast.csv": table, "results.csv": table });
    assert.deepEqual([seats, wrong], [3, 2], headings);
  }
  const withLastWinner = toCsv("ward,Winner 2021,Prediction|Abbey,Blue,Red|Bridge,Red,Blue|Castle,Blue,Red");
  assert.equal((await scoreTables({ "forecast.csv": withLastWinner })).wrong, 0);
  await assertResultIsRead(
    "ward,Red predicted,Blue predicted,Red actual,Blue actual|Abbey,400,600,700,300|Bridge,600,400,300,700|Castle,400,600,700,300",
  );
});

test("one long table may hold probabilities and outcomes", async () => {
  const table = toCsv(
    "ward,party,Forecast,Outcome|Abbey,Red,0.8,1|Abbey,Blue,0.2,0|Bridge,Red,0.3,0|Bridge,Blue,0.7,1|Castle,Red,0.6,1|Castle,Blue,0.4,0",
  );
  await assertExpectedScore({ "forecast.csv": table, "results.csv": table });
});

test("probabilities in brackets are read beside vote shares", async () => {
  await assertForecastIsRead(
    "ward,P(Red),P(Blue),Red share,Blue share|Abbey,0.8,0.2,55,45|Bridge,0.3,0.7,47,53|Castle,0.6,0.4,51,49",
  );
});

test("opening prices and prices against a runner are not averaged with the latest", async () => {
  const chances = [
    "Abbey,Red,80",
    "Abbey,Blue,20",
    "Bridge,Red,30",
    "Bridge,Blue,70",
    "Castle,Red,60",
    "Castle,Blue,40",
  ];
  for (const headings of ["Yes,No", "Close,Open", "Closing odds,Opening odds", "Acme,Fair odds"]) {
    const rows = chances.map((row) => `${row}¢,${100 - Number(row.slice(-2))}¢`);
    assertNear(
      await scoreOdds({ "odds.csv": toCsv(`ward,party,${headings}|${rows.join("|")}`) }),
      BRIER,
      1e-6,
    );
  }
});

test("a result's votes or positions decide it, whatever it says of predictions or gains", async () => {
  for (const [heading, cells] of [
    ["Projected winner", ["Blue", "Red", "Blue"]],
    ["Outcome", ["Hold", "Gain", "Hold"]],
  ])
    await assertResultIsRead(
      `ward,Red,Blue,${heading}|Abbey,700,300,${cells[0]}|Bridge,300,700,${cells[1]}|Castle,700,300,${cells[2]}`,
    );
  await assertResultIsRead("ward,Projected winner,Runner-up|Abbey,Red,Blue|Bridge,Blue,Red|Castle,Red,Blue");
  await assertResultIsRead(
    "ward,party,Result|Abbey,Red,1|Abbey,Blue,2|Bridge,Red,2|Bridge,Blue,1|Castle,Red,1|Castle,Blue,2",
  );
});

test("a forecast's winners are not taken from its sitting parties or its ratings", async () => {
  for (const text of [
    "ward,Current,Result|Abbey,Blue,Red|Bridge,Red,Blue|Castle,Blue,Red",
    "ward,Prediction,Winner|Abbey,Safe,Red|Bridge,Lean,Blue|Castle,Likely,Red",
  ])
    assert.equal((await scoreTables({ "forecast.csv": toCsv(text) })).wrong, 0, text);
});
