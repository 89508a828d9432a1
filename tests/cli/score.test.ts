import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Papa from "papaparse";
import { sendRequest } from "../../web/engine/engine.ts";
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
import { writeTable } from "../support/elections.ts";
import { assertNear, writeTempTable } from "../support/scores.ts";

const table = (text: string) => writeTempTable(...text.split("; ").map((line) => line.split(",")));
const results = table("seat,winner; West Dunbartonshire,Red; Ynys Môn,Blue; Brighton and Hove,Red");
const forecast = table(
  "seat,Red,Blue; West Dunbartonshire,0.9,0.1; Ynys Môn,0.6,0.4; Brighton and Hove,0.5,0.5",
);
const BRIER = 0.01 + 0.36 + 0.25;
const total = (rows: Record<string, number>[], field: string) =>
  rows.reduce((sum, row) => sum + row[field], 0);

test("two tables get every field of the contract", () => {
  const card = runCliJson("score", forecast, results);
  assert.deepEqual([card.seats, card.wrong, card.impossible], [3, 1.5, 0]);
  assertNear(card.seat_error, 0);
  assertNear(card.brier_seats, BRIER);
  assertNear(card.brier_normalised, 1 - (4 * BRIER) / 3);
  assertNear(card.log_mean, -Math.log(0.9 * 0.4 * 0.5) / 3);
  assertNear(card.log_normalised, 1 + Math.log2(0.9 * 0.4 * 0.5) / 3);
  assertNear(card.baselines[0].brier_skill, 1 - BRIER / 0.75);
});

test("order, spelling and rounding change nothing", () => {
  const untidy = table(
    "seat,blue,RED; Ynys Mon ,40.4%,60.6%; Brighton & Hove (SE),49.5%,49.5%; Dunbartonshire West,10%,90%",
  );
  assertNear(runCliJson("score", untidy, results).brier_seats, BRIER);
});

test("a faulty table is rejected by seat and cause", () => {
  const rest = "Ynys Môn,0.6,0.4; Brighton and Hove,0.5,0.5";
  assertInputError(
    ["score", table(`seat,Red,Blue; West Dunbartonshire,0.6,0.1; ${rest}`), results],
    /West Dunbartonshire/,
  );
  assertInputError(
    ["score", table(`seat,Red,Blue; West Dunbartonshre,0.9,0.1; ${rest}`), results],
    /Dunbartonshre/,
  );
  assertInputError(
    ["score", table(`seat,Red,Blue; Ynys Môn,0.9,0.1; ${rest}`), results],
    /rows? 2\b.*\b3\b|rows? 3\b.*\b2\b/,
  );
  assertInputError(["score", forecast], /needs RESULTS/);
  assertInputError(["score", forecast, results, "--as-of", "2020-01-01"], /needs an election/);
});

test("results on other boundaries are scored only on an overlap that was asked for", () => {
  const redrawn = table("seat,winner; Ynys Môn,Blue; Clydebank,Red; Kemptown,Red");
  assertInputError(["score", forecast, redrawn], /overlap/);
  const card = runCliJson("score", forecast, redrawn, "--overlap");
  assert.equal(card.seats, 1);
  assertNear(card.brier_seats, 0.36);
});

test("a seat with no usable winner is named and is no upset", () => {
  const partial = table("seat,winner; West Dunbartonshire,Red; Ynys Môn,TBC; Brighton and Hove,");
  const { stdout, stderr } = runCli("score", forecast, partial, "--json");
  const { seats, wrong } = JSON.parse(stdout);
  assert.deepEqual([seats, wrong], [1, 0]);
  assert.match(stderr, /Ynys Môn/);
  assert.match(stderr, /Brighton and Hove/);
});

test("a winner given 0 is named, and the log score is infinite", () => {
  const sure = table("seat,Red,Blue; West Dunbartonshire,1,0; Ynys Môn,1,0; Brighton and Hove,1,0");
  const card = runCliJson("score", sure, results);
  assert.deepEqual(
    [card.impossible, card.log_mean, card.log_normalised, card.brier_seats],
    [1, null, null, 1],
  );
  assert.match(runCli("score", sure, results).stdout, /infinite: 1 winner .* Ynys Môn/);
});

test("rivals of every form are compared on the seats they share", () => {
  const rivals = [
    "seat,Red,Blue; Ynys Môn,0.2,0.8",
    "seat,winner; West Dunbartonshire,Blue; Ynys Môn,Red",
    "party,seats; Red,3; Blue,0",
  ];
  const { rows } = runCliJson(
    "score",
    forecast,
    results,
    ...rivals.flatMap((text) => ["--rival", table(text)]),
  ).league;
  assert.deepEqual(
    rows.map((row) => [row.measure, row.theirs.seats]),
    [
      ["brier_seats", 1],
      ["wrong", 2],
      ["seat_error", 3],
    ],
  );
  assertNear(rows[0].gap, 0.04 - 0.36);
  assertNear(rows[0].beat, 0.6, 0.01);
  assert.equal(rows[0].verdict, "behind, within luck");
  assertNear(rows[1].gap, 1);
  assertNear(rows[1].beat, 0.9, 0.01);
  assertNear(rows[2].gap, 2);
});

test("odds in any notation mean the same, and favourites share at infinity", () => {
  const odds = table(
    "seat,party,odds; West Dunbartonshire,Red,2.857; West Dunbartonshire,Blue,1.5385; Ynys Môn,Blue,13/7; Ynys Môn,Red,7/13; Ynys Môn,Green,SUS; Brighton and Hove,Red,Evens; Brighton and Hove,Blue,+100",
  );
  const card = runCliJson("odds", odds, results);
  assert.deepEqual([card.phi, card.best_phi, card.seats], [1, 1, 3]);
  assertNear(card.brier_seats, 2 * 0.65 ** 2 + 0.25, 1e-3);
  const certain = runCliJson("odds", odds, results, "--phi", "inf");
  assert.deepEqual([certain.phi, certain.brier_seats, certain.wrong], [null, 2.25, 2.5]);
  assertInputError(["odds", odds, results, "--phi", "0.5"], /--phi/);

  // Red is value in the first seat alone, where a unit returns 2.857.
  const { bets } = runCliJson("odds", odds, results, "--forecast", forecast, "--edge", "20");
  assert.deepEqual([bets.count, bets.won], [1, 1]);
  assertNear(bets.actual, 1.857);
  assertNear(bets.expected, 0.9 * 2.857 - 1);
});

test(
  "an unskilled forecast counts several minor candidates as one choice",
  skipUnlessInstalled("wa-2021"),
  () => {
    const [unskilled] = runCliJson("score", "wa-2021", "--sims", "500").baselines;
    const { seats } = runCliJson("forecast", "wa-2021", "--sims", "500");
    const wrong = seats.reduce((sum, { win }) => sum + 1 - 1 / Object.keys(win).length, 0);
    assertNear(unskilled.scores.wrong, wrong);
  },
);

test("the model's breakdowns add up, and its package gives its scores again", () => {
  const options = ["example", "--sims", "11000"];
  const card = runCliJson("score", ...options);
  assert.deepEqual(
    card.baselines.map(({ id }) => id),
    ["unskilled", "no_change", "basic"],
  );
  for (const field of ["seats", "wrong", "brier_seats", "log_mean"]) {
    assertNear(total(card.by_party, field), card[field]);
    assertNear(total(card.by_region, field), card[field]);
  }
  assertNear(total(card.by_seat, "brier"), card.brier_seats);
  assertNear(total(card.by_party, "seat_error"), card.seat_error);

  const out = createTempDirectory();
  runCliJson("export", ...options, "--out", out);
  const again = runCliJson("score", join(out, "probabilities.csv"), join(out, "results.csv"));
  assertNear(again.brier_seats, card.brier_seats);
  assertNear(again.log_mean, card.log_mean);

  const read = (file: string) =>
    Papa.parse<Record<string, string>>(readFileSync(join(out, file), "utf8"), {
      header: true,
      skipEmptyLines: true,
    }).data;
  const [chances, winners, totals] = ["probabilities.csv", "winners.csv", "totals.csv"].map(read);
  assert.deepEqual([winners.length, winners.at(-1).simulation], [11000, "11000"]);
  const briers = winners.map((winner) =>
    chances.reduce(
      (sum, { seat, party, probability }) =>
        sum + (Number(probability) - Number(winner[seat] === party)) ** 2 / 2,
      0,
    ),
  );
  const { range } = card.expected.find(({ id }) => id === "brier_seats");
  assertNear(briers.sort((a, b) => a - b)[0.95 * 11000 - 1], range.p95, 1e-4);
  const [party] = card.by_party;
  assert.equal(
    Object.values(winners[10999]).filter((id) => id === party.id).length,
    Number(totals[10999][party.id]),
  );
});

test("the package keeps a formula as text, and spares files that are not its own", () => {
  const directory = createTempDirectory();
  cpSync(getPackagePath("data/example"), directory, { recursive: true });
  const election = JSON.parse(readFileSync(join(directory, "election.json"), "utf8"));
  election.parties[0].aliases = [...(election.parties[0].aliases ?? []), election.parties[0].name];
  election.parties[0].name = '=1+1,"x"';
  writeFileSync(join(directory, "election.json"), JSON.stringify(election));
  assert.match(
    runCli("export", directory, "--file", "parties.csv", "--sims", "10").stdout,
    /,"'=1\+1,""x"""\n/,
  );
  writeFileSync(join(directory, "seats.csv"), "mine");
  assertInputError(["export", "example", "--out", directory], /already holds/);
  assert.equal(readFileSync(join(directory, "seats.csv"), "utf8"), "mine");
});

test("before a result there are expectations and no scores", skipUnlessInstalled("uk-next"), () => {
  const card = runCliJson("score", "uk-next", "--sims", "1000");
  assert.equal(card.brier_seats, undefined);
  assert.equal(card.expected.length, 4);
  assert.ok(card.expected.every(({ range, actual }) => range.p05 < range.p95 && actual === undefined));
});

test(
  "a rival without a licence is published as its scores alone",
  skipUnlessInstalled("uk-2024"),
  async () => {
    const engine = await startEngine();
    const setup = { election: "uk", sims: 1000 };
    await sendRequest(engine, "open", { ...(await resolveElection("uk-2024")), election: "uk" });
    const before = (await sendRequest(engine, "score", { setup })).value.league;
    assert.ok((await sendRequest(engine, "withhold", { setup })).value.withheld.includes("The Economist"));
    const { packed } = (await sendRequest(engine, "pack", { election: "uk" })).value;
    await sendRequest(engine, "open", { election: "uk", packed });
    assert.deepEqual((await sendRequest(engine, "score", { setup })).value.league, before);
    await assert.rejects(sendRequest(engine, "score", { setup, subject: "The Economist" }), /no licence/);
    const blended = await sendRequest(engine, "forecast", { setup: { ...setup, blend: true } });
    assert.match(blended.warnings.join(), /The blend leaves out (\d+) of \1 rival forecasts/);

    const earlier = (await sendRequest(engine, "score", { setup: { ...setup, as_of: "2024-05-01" } })).value
      .league;
    const [then, now] = [earlier, before].map(({ rows }) =>
      rows.find(({ name }) => name === "The Economist"),
    );
    assert.deepEqual(then.theirs, now.theirs);
    assert.notEqual(then.ours.brier_seats, now.ours.brier_seats);
    assert.equal(then.beat, undefined);
    engine.close();
  },
);

test(
  "a two-party count alone is scored with the winners that it names",
  skipUnlessInstalled("au-2025"),
  () => {
    const scoreRows = (...rows: string[]) =>
      runCliJson("score", "au-2025", writeTable(...rows), "--sims", "512").subjects[0];
    const counted = scoreRows(
      "seat,party,Coalition votes,Labor votes",
      "Calare,ind,62000,38000",
      "Sydney,alp,25000,75000",
      "Cook,lib,57000,43000",
    );
    const expected = scoreRows("seat,winner,tpp", "Calare,ind,38", "Sydney,alp,75", "Cook,lib,43");
    assert.deepEqual(counted, expected);
  },
);

test("an exchange's sizes are not runners, and a bilingual party matches its initials", () => {
  const result = writeTable("seat,winner", "A,Red", "B,Red");
  const prices = ["A,Red,1.25", "A,Blue,5", "B,Red,2.5", "B,Blue,1.667"];
  const scoreOdds = (...rows: string[]) => runCliJson("odds", writeTable(...rows), result, "--sims", "256");
  assert.deepEqual(
    scoreOdds(
      "market_name,runner_name,back_price,back_size,lay_price,lay_size",
      ...prices.map((row, i) => `${row},${500 + 7 * i},9,${300 + 11 * i}`),
    ),
    scoreOdds("seat,party,odds", ...prices),
  );
  const scoreWinners = (...winners: string[]) =>
    runCliJson(
      "score",
      writeTable("seat,LPC,CPC", "A,70%,30%", "B,20%,80%"),
      writeTable("seat,winner", `A,${winners[0]}`, `B,${winners[1]}`),
      "--sims",
      "256",
    ).subjects[0];
  assert.deepEqual(scoreWinners("Liberal/Libéral", "Conservative/Conservateur"), scoreWinners("LPC", "CPC"));
});
