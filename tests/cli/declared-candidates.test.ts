// Live tables whose seats have several candidates of one party, or a final pair.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runCli, runCliJson, skipUnlessInstalled } from "../support/cli.ts";
import { createElection, writeTable } from "../support/elections.ts";

const forecastSeat = (election: string, seat: string, rows: string[]) =>
  runCliJson("forecast", election, "--sims", "1024", "--seat", seat, "--declared", writeTable(...rows))
    .candidates;

test("each of a seat's independents keeps their own votes", () => {
  const election = createElection({
    "2022.csv": ["seat,Red,Blue,Independent", "A,5000,4000,300", "B,4000,5000,300"],
    "candidates.csv": [
      "seat,party,candidate",
      "A,Red,Al Ash",
      "A,Blue,Bo Elm",
      "A,Independent,Cy Fir",
      "A,Independent,Di Oak",
    ],
  });
  for (const counted of ["99%", "100%"]) {
    const rows = ["Red,Al Ash,3900", "Blue,Bo Elm,1000", "Independent,Cy Fir,50", "Independent,Di Oak,4050"];
    const [winner] = forecastSeat(election, "A", [
      "seat,party,candidate,votes,counted",
      ...rows.map((row) => `A,${row},${counted}`),
    ]);
    assert.equal(winner.name, "Di Oak");
    assert.ok(winner.win > 0.99 && Math.abs(winner.vote.mean - 0.45) < 0.002, JSON.stringify(winner.vote));
  }
});

test("a final pair is evidence of who the finalists are", skipUnlessInstalled("au-2025"), () => {
  const firstPreferences = [
    "lib,32000",
    "alp,20500",
    "ind,17500",
    "ind,10500",
    "onp,8000",
    "grn,5000",
    "oth,5000",
  ];
  for (const blank of ["", "0"]) {
    const [favourite] = forecastSeat("au-2025", "Monash", [
      "seat,party,votes,final,counted",
      ...firstPreferences.map((row) => `Monash,${row},,99%`),
      `Monash,lib,${blank},53000,99%`,
      `Monash,alp,${blank},45500,99%`,
    ]);
    assert.equal(favourite.party, "lib");
    assert.ok(favourite.win > 0.8 && favourite.vote.mean > 0.3, JSON.stringify(favourite));
  }
});

test("every unnamed row for the others counts, in any order", () => {
  const election = createElection({
    "2022.csv": ["seat,Red,Blue,Others", "A,5000,4000,300", "B,4000,5000,300"],
  });
  const rows = ["A,Red,3000", "A,Others,4000", "A,Others,100", "A,Blue,2000"];
  for (const ordered of [rows, rows.toReversed()])
    assert.equal(forecastSeat(election, "A", ["seat,party,votes", ...ordered])[0].party, "others");
});

test(
  "a final pair that cannot be the last two, or has a few votes, decides nothing",
  skipUnlessInstalled("au-2025"),
  () => {
    const forecastLabor = (...pair: string[]) =>
      forecastSeat("au-2025", "Tangney", [
        "seat,party,votes,final,counted",
        ...["alp,39000", "lib,40000", "grn,13000", "onp,5000", "oth,3000"].map(
          (row) => `Tangney,${row},,100%`,
        ),
        ...pair.map((row) => `Tangney,${row},100%`),
      ]).find(({ party }) => party === "alp").win;
    assert.ok(forecastLabor() > 0.8);
    assert.equal(forecastLabor("lib,,53000", "grn,,47000"), forecastLabor());
    assert.equal(forecastLabor("lib,,350", "alp,,150"), forecastLabor());
  },
);

const twoSeatElection = createElection({ "2022.csv": ["seat,Red,Blue", "A,5000,4000", "B,4000,5000"] });

test("a seat that is declared unopposed is won, and one with a blank count is not", () => {
  const getBlueChance = (votes: string) =>
    forecastSeat(twoSeatElection, "A", [
      "seat,party,votes",
      `A,Blue,${votes}`,
      "B,Red,4000",
      "B,Blue,5000",
    ]).find(({ party }) => party === "blue").win;
  assert.equal(getBlueChance("Unopposed"), 1);
  assert.ok(getBlueChance("") < 0.5);
});

test("a bare 1 under counted is a whole count only beside a plausible turnout", () => {
  const getBlueChance = (red: number, blue: number) =>
    forecastSeat(twoSeatElection, "A", [
      "seat,party,votes,counted",
      `A,Red,${red},1`,
      `A,Blue,${blue},1`,
    ]).find(({ party }) => party === "blue").win;
  assert.equal(getBlueChance(3400, 3500), 1);
  assert.ok(getBlueChance(155, 185) < 0.9);
});

test("a minor party that the election lacks does not hold back its seat", () => {
  for (const label of ["Purple", "Others", "Independent"]) {
    const rows = ["seat,party,votes", "A,Red,4300", "A,Blue,4500", `A,${label},12`];
    const [winner] = forecastSeat(twoSeatElection, "A", rows);
    assert.deepEqual([winner.party, winner.win], ["blue", 1]);
  }
});

test("a tie that is drawn by lot is reported", () => {
  const table = writeTable("seat,party,votes", "A,Red,4500", "A,Blue,4500");
  const { stdout, stderr } = runCli("forecast", twoSeatElection, "--sims", "256", "--declared", table);
  assert.match(stdout + stderr, /A is tied, so its winner was drawn by lot/);
});

test("a two-party share may be that of the party in its row", skipUnlessInstalled("au-2025"), () => {
  for (const rows of [
    ["seat,party,tpp", "Bennelong,Liberal,60", "Sydney,Labor,75"],
    ["seat,party,tpp", "Bennelong,Labor,40", "Bennelong,Liberal,60"],
    ["seat,party,tpp", "Bennelong,Liberal,60", "Bennelong,Labor,40"],
    ["seat,tpp", "Bennelong,40"],
  ]) {
    const [favourite] = forecastSeat("au-2025", "Bennelong", rows);
    assert.ok(favourite.party === "lib" && favourite.win > 0.9, rows.join(" "));
  }
});

test("a write-in's row with no party does not hold back its seat", () => {
  const rows = ["A,Al Ash,Red,4300", "A,Bo Elm,Blue,4500", "A,Write-in,,12"];
  const [winner] = forecastSeat(twoSeatElection, "A", ["seat,candidate,party,votes", ...rows]);
  assert.deepEqual([winner.party, winner.win], ["blue", 1]);
});

test("two-party shares that contradict the first preferences are the other bloc's", () => {
  const leads = [1800, 1500, -1600, 1400];
  const [first, second] = [1, -1].map((sign) => {
    const rows = leads.map(
      (lead, i) => `S${i},${4500 + lead},${4500 - lead},1000,${50 + (sign * lead) / 100}`,
    );
    const election = createElection(
      { "2022.csv": ["seat,Red,Blue,Teal,tpp", ...rows] },
      "--counting",
      "preferential",
    );
    return runCliJson("forecast", election, "--sims", "256").parties.map(({ seats }) =>
      seats.mean.toFixed(1),
    );
  });
  assert.deepEqual(second, first);
});
