// Scores that others have published, or that NumPy gave, from public tables that the project does not hold.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Papa from "papaparse";
import { getPackagePath } from "../../web/engine/paths.ts";
import { runCli, runCliJson, skipUnlessInstalled } from "../support/cli.ts";
import { assertNear, writeTempTable } from "../support/scores.ts";

const mirror = process.env.HUSTINGS_MIRROR ?? getPackagePath("../shared/data");
const having = (path: string) => ({ skip: !existsSync(join(mirror, path)) && `no ${path}` });
const rowsOf = (path: string) =>
  Papa.parse<Record<string, string>>(readFileSync(join(mirror, path), "utf8"), {
    header: true,
    skipEmptyLines: true,
  }).data;

test("2016's state forecasts get BuzzFeed's Brier scores", having("us/forecasts_2016"), () => {
  const isState = (row: Record<string, string>) =>
    row.office === "P" && /^[A-Z]{2}$/.test(row.state) && row.state !== "US";
  const electors = new Map(
    rowsOf("us/electoral-votes-2020.csv").map((row) => [row.state_abbr, row.ec_votes]),
  );
  electors.set("ME", "2").set("NE", "2");
  const winners = rowsOf("us/forecasts_2016/winners.csv").filter(isState);
  const results = writeTempTable(
    ["state", "winner", "weight"],
    ...winners.map((row) => [row.state, row.winner, electors.get(row.state)]),
  );
  const forecastOf = (model: string) => {
    const rows = rowsOf(`us/forecasts_2016/${model}.csv`).filter(isState);
    const chances = [...Map.groupBy(rows, (row) => row.state).values()].flatMap((days) => {
      const last = days
        .map((row) => row.date)
        .sort()
        .at(-1);
      const final = days.filter((row) => row.date === last);
      const total = final.reduce((sum, row) => sum + Number(row.win_prob), 0);
      return final.map((row) => [row.state, row.candidate, Number(row.win_prob) / total]);
    });
    return writeTempTable(["state", "party", "probability"], ...chances);
  };
  const published = {
    pec: [0.0744, 0.1169],
    kremp: [0.0766],
    pollsavvy: [0.0794],
    nyt: [0.0801, 0.1208],
    desart: [0.0825],
    dailykos: [0.0864],
    huffpost: [0.0892, 0.1505],
  };
  for (const [model, [plain, weighted]] of Object.entries(published)) {
    const forecast = forecastOf(model);
    const card = runCliJson("score", forecast, results, "--sims", "100");
    assert.equal(card.seats, 51);
    assertNear(card.brier_seats / 51, plain, 5e-5);
    if (weighted)
      assertNear(
        runCliJson("score", forecast, results, "--sims", "100", "--weighted").brier_mean,
        weighted,
        5e-5,
      );
  }
});

test("Niamey's rain forecasts get reliabilitydiag's decomposition", having("scoring"), () => {
  const days = rowsOf("scoring/precip_Niamey_2016.csv");
  const results = writeTempTable(
    ["seat", "winner"],
    ...days.map((day, i) => [`Day ${i}`, day.obs === "1" ? "rain" : "dry"]),
  );
  const published = {
    Logistic: [0.206, 0.0171, 0.0555],
    EMOS: [0.232, 0.0183, 0.0305],
    ENS: [0.266, 0.0661, 0.0441],
    EPC: [0.234, 0.0223, 0.0323],
  };
  for (const [model, [brier, miscalibration, discrimination]] of Object.entries(published)) {
    const forecast = writeTempTable(
      ["seat", "rain", "dry"],
      ...days.map((day, i) => [`Day ${i}`, day[model], 1 - Number(day[model])]),
    );
    const { reliability } = runCliJson("score", forecast, results, "--parties", "rain", "--sims", "100");
    assertNear(reliability.brier, brier, 5e-4);
    assertNear(reliability.miscalibration, miscalibration, 5e-5);
    assertNear(reliability.discrimination, discrimination, 5e-5);
    assertNear(reliability.uncertainty, 0.244, 5e-4);
  }
});

test("Sportsbet's last prices of 2025 score as NumPy scores them", having("au/forecasts"), () => {
  const prices = rowsOf("au/forecasts/sportsbet_2025_seat_odds.csv").filter((row) =>
    row.timestamp.startsWith("2025-05-03"),
  );
  const runners: Record<string, string> = {
    ALP: "Labor",
    LP: "Coalition",
    NP: "Coalition",
    LNP: "Coalition",
    GRN: "Greens",
    KAP: "Katter",
    XEN: "Centre",
  };
  const elected = rowsOf("au/fed_results/aec_HouseDopByDivision2025.csv").filter(
    (row) => row.Elected === "Y",
  );
  const winners = [...new Map(elected.map((row) => [row.DivisionNm, row])).values()].map((row) => {
    const seat = new RegExp(`^${row.DivisionNm} +\\(`, "i");
    const runner = new RegExp(runners[row.PartyAb] ?? row.Surname, "i");
    return [row.DivisionNm, prices.find((price) => seat.test(price.seat) && runner.test(price.party))?.party];
  });
  const odds = writeTempTable(
    ["seat", "party", "odds"],
    ...prices.map((row) => [row.seat, row.party, row.price]),
  );
  const card = runCliJson("odds", odds, writeTempTable(["seat", "winner"], ...winners), "--phi", "1.5");
  assert.equal(card.seats, 150);
  assertNear(card.brier_seats, 14.457, 5e-4);
  assertNear(card.best_phi, 1.66, 5e-3);
  const labor = card.ranges[0];
  assert.equal(labor.actual, 94);
  for (const [phi, brier, log, seats] of [
    [1, 15.403, 0.3861, 69.73],
    [1.2, 14.651, 0.3492, 72.02],
    [1.5, 14.457, 0.3259, 74.21],
    [1.8, 14.672, 0.3248, 75.44],
    [null, 21.5, null, 77],
  ]) {
    const point = card.curve.find((each) => each.phi === phi);
    assertNear(point.scores.brier_seats, brier, 5.01e-4);
    assertNear(point.expected[labor.party], seats, 5e-3);
    if (log === null) assert.equal(point.scores.log_mean, null);
    else assertNear(point.scores.log_mean, log, 5e-5);
  }
});

test("the league table has the Economist at 57.5 over Great Britain", skipUnlessInstalled("uk-2024"), () => {
  const card = runCliJson("score", "uk-2024", "--sims", "2000");
  const row = card.league.rows.find(({ name }) => name === "The Economist");
  assert.deepEqual([card.seats, row.theirs.seats, row.ours.seats, row.theirs.wrong], [650, 632, 632, 77]);
  assertNear(row.theirs.brier_seats, 57.5, 0.05);
  assert.match(runCli("score", "uk-2024", "--sims", "2000").stdout, /The Economist .* 632 +57\.5 /);
});
