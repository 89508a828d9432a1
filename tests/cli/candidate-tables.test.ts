// Tables of candidates: their layouts, and how they meet the last result and an earlier list.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertInputError, runCli, runCliJson } from "../support/cli.ts";
import { createElection, prepareNewCommand } from "../support/elections.ts";
import { LAST_RESULT } from "../support/named-result.ts";

const CANDIDATES = [
  "seat,party,candidate",
  "Isle,Independent,Ann Tarn",
  "Isle,Red,Bo Heath",
  "Isle,Blue,Cy Fell",
];
const baseElection = createElection({ "2022.csv": LAST_RESULT });

const prepareAddition = (tables: Record<string, string[]>) =>
  prepareNewCommand(tables, "--from", baseElection);
const forecastIsle = (election: string) =>
  runCliJson("forecast", election, "--sims", "2048", "--seat", "Isle");

test("a table of candidates replaces a seat's, and finds its member by surname", () => {
  const together = forecastIsle(createElection({ "2022.csv": LAST_RESULT, "candidates.csv": CANDIDATES }));
  const added = forecastIsle(createElection({ "candidates.csv": CANDIDATES }, "--from", baseElection));
  for (const { candidates } of [together, added]) {
    assert.deepEqual(candidates.map(({ name }) => name).sort(), ["Ann Tarn", "Bo Heath", "Cy Fell"]);
    assert.ok(candidates.find(({ name }) => name === "Ann Tarn").win > 0.7);
  }
});

test("a table of candidates that lacks a contender says so", () => {
  const candidates = { "candidates.csv": [CANDIDATES[0], CANDIDATES[1], CANDIDATES[3]] };
  for (const args of [
    prepareAddition(candidates),
    prepareNewCommand({ "2022.csv": LAST_RESULT, ...candidates }),
  ]) {
    const { stdout, stderr } = runCli(...args);
    assert.match(stdout + stderr, /Red is not among the candidates, and so does not stand, in 1 seat/);
  }
});

test("update replaces a seat's candidates too, and reads a column of names", () => {
  const election = createElection({ "2022.csv": LAST_RESULT });
  const [, , table] = prepareNewCommand({ "nominations.csv": ["seat,party,name", ...CANDIDATES.slice(1)] });
  runCliJson("update", election, table);
  assert.deepEqual(
    forecastIsle(election)
      .candidates.map(({ name }) => name)
      .sort(),
    ["Ann Tarn", "Bo Heath", "Cy Fell"],
  );
});

test("a candidate's longer label for a major party is that party", () => {
  const result = ["seat,Labour,Blue", ...Array.from({ length: 12 }, (_, index) => `S${index},7000,3000`)];
  const rows = Array.from({ length: 12 }, (_, index) => [
    `S${index},${index < 2 ? "Labour and Co-operative" : "Labour"},${index + 1}`,
    `S${index},Blue,${index + 2}`,
  ]).flat();
  const election = createElection(
    { "2022.csv": result, "standing.csv": ["seat,party,BallotPosition", ...rows] },
    "--kind",
    "standing.csv=candidates",
  );
  const { seats } = runCliJson("forecast", election, "--sims", "512");
  assert.ok(seats.every(({ favourite }) => favourite === "labour"));
});

const SOUTHERN_SEATS = Array.from({ length: 18 }, (_, index) => `S${index}`);
const namedElection = createElection({
  "2022.csv": [
    "seat,party,candidate,votes",
    ...SOUTHERN_SEATS.flatMap((seat, index) => [
      `${seat},Red,Ann Ash,${5000 + index}`,
      `${seat},New Democratic,Bob Elm,${3000 - index}`,
      `${seat},Gold,Cy Yew,500`,
    ]),
  ],
});

/** A seat's rows in the saved table, as "party,name,incumbent" and any further cells. */
function readSavedCandidates(election: string, seat: string): string[] {
  const rows = readFileSync(join(election, "candidates.csv"), "utf8").split(/\r?\n/);
  return rows.flatMap((row) =>
    row.startsWith(`${seat},`) ? [row.slice(seat.length + 1).replace(/,+$/, "")] : [],
  );
}

const addCandidates = (rows: string[], name = "standing.csv") =>
  readSavedCandidates(createElection({ [name]: rows }, "--from", namedElection), "S0");
const listSlates = (heading: string, ...slate: string[]) => [
  heading,
  ...SOUTHERN_SEATS.flatMap((seat) => slate.map((cells) => `${seat},${cells}`)),
];

test("every usual layout of a list of candidates gives the same candidates and member", () => {
  for (const rows of [
    listSlates("seat,party,candidate", "Red,Ann Ash", "NDP,Di Fir"),
    listSlates("seat,party,candidate", "Southern Red Party,Ann Ash", "Southern New Democratic Party,Di Fir"),
    listSlates("seat,Red,New Democratic", "Ann Ash,Di Fir"),
    listSlates("seat,party,candidate,incumbent", "Red,Ann Ash,Ann Ash", "New Democratic,Di Fir,Ann Ash"),
    listSlates(
      "seat,party,candidate,status",
      "Red,Ann Ash,",
      "New Democratic,Di Fir,",
      "Gold,Cy Yew,Withdrawn",
    ),
    listSlates(
      "seat,party,candidate,withdrawn",
      "Red,Ann Ash,no",
      "New Democratic,Di Fir,no",
      "Gold,Cy Yew,yes",
    ),
    listSlates(
      "seat,party,candidate,withdrawn",
      "Red,Ann Ash,",
      "New Democratic,Di Fir,",
      "Gold,Cy Yew,2026-05-01",
    ),
    listSlates("seat,party,candidate", "Red,Ann Ash", "New Democratic,Di Fir", "Gold,Cy Yew (withdrawn)"),
    listSlates(
      "seat,party,candidate,notes",
      "Red,Ann Ash,",
      "New Democratic,Di Fir,Elm withdrew",
      "Gold,Cy Yew,Withdrew 1 May",
    ),
    listSlates("seat,Red,New Democratic,Gold", "Ann Ash,Di Fir,Did not stand"),
    listSlates(
      "seat,party,candidate,standing",
      "Red,Ann Ash,yes",
      "New Democratic,Di Fir,",
      "Gold,Cy Yew,no",
    ),
  ])
    assert.deepEqual(addCandidates(rows), ["red,Ann Ash,yes", "new-democratic,Di Fir"], rows[0] + rows[1]);
});

test("a candidate who is yet to be announced stands", () => {
  assert.equal(addCandidates(listSlates("seat,Red,New Democratic,Gold", "Ann Ash,Di Fir,TBC"))[2], "gold");
});

test("an initial matches the member's first name, and no other", () => {
  const addRed = (name: string) =>
    addCandidates(listSlates("seat,party,candidate", `Red,${name}`, "NDP,Di Fir"))[0];
  assert.equal(addRed("A. Ash"), "red,A. Ash,yes");
  assert.equal(addRed("J. Ash"), "red,J. Ash");
});

test("a table of single candidates leaves their opponents standing", () => {
  const [member, gold] = ["red,Ann Ash,yes", "gold"];
  assert.deepEqual(addCandidates(listSlates("seat,party,candidate", "New Democratic,Di Fir")), [
    member,
    "new-democratic,Di Fir",
    gold,
  ]);
  assert.deepEqual(addCandidates(["seat,party,candidate", "S0,Independent,Zed Oak"], "late-candidates.csv"), [
    member,
    "new-democratic",
    gold,
    "other,Zed Oak",
  ]);
});

test("a member who is listed for another party has defected", () => {
  const rows = ["seat,party,candidate", "S0,Red,Jo Box", "S0,New Democratic,Di Fir", "S0,Gold,Ann Ash"];
  assert.equal(addCandidates(rows)[2], "gold,Ann Ash,yes,red");
});

test("an unknown label in place of a contender is rejected until it is explained", () => {
  const tables = { "standing.csv": listSlates("seat,party,candidate", "Red,Ann Ash", "Orange,Di Fir") };
  const args = prepareNewCommand(tables, "--from", namedElection);
  assertInputError(args, /there is no party "Orange", and its seats lack New Democratic/);
  assert.equal(runCli(...args, "--party", "Orange=other").status, 0);
});

test("a label that contains a small party's name is not that party", () => {
  const rows = [
    ...listSlates("seat,party,candidate", "Red,Ann Ash", "New Democratic,Di Fir"),
    ...["S0", "S1", "S2"].map((seat) => `${seat},Gold Standard League,Zed Oak`),
    "S9,Gold,Cy Yew",
  ];
  assert.equal(addCandidates(rows)[2], "other,Zed Oak");
});

test("update keeps the other seats' candidates when a table has the name of the directory's", () => {
  const election = createElection({ "2022.csv": LAST_RESULT, "candidates.csv": CANDIDATES });
  const [, , table] = prepareNewCommand({ "candidates.csv": ["seat,party,candidate", "Glen,Red,Jo Box"] });
  assert.equal(runCliJson("update", election, table).changed, true);
  assert.equal(runCliJson("update", election, table).changed, false);
  const listNames = (seat: string) =>
    runCliJson("forecast", election, "--sims", "256", "--seat", seat)
      .candidates.map(({ name }) => name)
      .sort();
  assert.deepEqual(listNames("Isle"), ["Ann Tarn", "Bo Heath", "Cy Fell"]);
  assert.deepEqual(listNames("Glen"), ["", "Brae", "Jo Box"]);
});

const listIsleNames = (election: string) =>
  forecastIsle(election)
    .candidates.map(({ name }) => name)
    .sort();

test("repeated rows are one candidate, with the flags of both", () => {
  const rows = [...CANDIDATES.slice(1).map((row) => `${row},`), 'Isle,Blue,"FELL, Cy",yes'];
  const election = createElection({
    "2022.csv": LAST_RESULT,
    "candidates.csv": [`${CANDIDATES[0]},incumbent`, ...rows],
  });
  const { candidates } = forecastIsle(election);
  assert.equal(candidates.length, 3);
  assert.match(candidates.find(({ name }) => name === "Cy Fell").note, /Sitting/);
});

test("a party's candidate who is listed twice by surname is one candidate", () => {
  const rows = [...CANDIDATES.slice(0, 3), "Isle,Blue,Fell", "Isle,Blue,Fell"];
  assert.equal(
    forecastIsle(createElection({ "2022.csv": LAST_RESULT, "candidates.csv": rows })).candidates.length,
    3,
  );
});

test("a later row withdraws a candidate whom the same table nominates", () => {
  const rows = [...CANDIDATES.slice(1).map((row) => `${row},nominated`), "Isle,Red,Bo Heath,withdrawn"];
  const election = createElection({
    "2022.csv": LAST_RESULT,
    "candidates.csv": [`${CANDIDATES[0]},status`, ...rows],
  });
  assert.deepEqual(
    forecastIsle(election)
      .candidates.map(({ name }) => name)
      .sort(),
    ["Ann Tarn", "Cy Fell"],
  );
});

test("a further table withdraws only the candidates whom it names", () => {
  const election = createElection({
    "2022.csv": LAST_RESULT,
    "candidates.csv": [...CANDIDATES, "Isle,Red,Bo Al Heath"],
  });
  const prepareTable = (...rows: string[]) => ({
    "candidates.csv": ["seat,party,candidate,status", ...rows.map((row) => `Isle,${row}`)],
  });
  const listNamesAfter = (...rows: string[]) =>
    listIsleNames(createElection(prepareTable(...rows), "--from", election));
  assert.deepEqual(listNamesAfter("Red,Bo Al Heath,withdrawn", "Blue,Zed Moor,withdrawn"), [
    "Ann Tarn",
    "Bo Heath",
    "Cy Fell",
  ]);
  assert.deepEqual(listNamesAfter("Blue,Cy Fell,withdrawn", "Blue,Di Moor,standing"), [
    "Ann Tarn",
    "Bo Al Heath",
    "Bo Heath",
    "Di Moor",
  ]);
  assertInputError(
    prepareNewCommand(prepareTable("Red,Heath,withdrawn"), "--from", election),
    /"Heath" could be Bo/,
  );
});
