// Results, by-elections and polls that are added to an election.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertInputError, runCli, runCliJson } from "../support/cli.ts";
import { createElection, prepareNewCommand } from "../support/elections.ts";
import { LAST_RESULT } from "../support/named-result.ts";

const baseElection = createElection({ "2022.csv": LAST_RESULT });

const prepareAddition = (tables: Record<string, string[]>) =>
  prepareNewCommand(tables, "--from", baseElection);

/** The last result with one more vote for each candidate. */
const OTHER_RESULT = LAST_RESULT.map((row) => row.replace(/0$/, "1"));

test("an earlier election's result is not taken for the election's own", () => {
  const [heading, ...rows] = OTHER_RESULT;
  for (const [name, table, message] of [
    ["2018.csv", OTHER_RESULT, /2018\.csv is named for 2018, so it is not taken/],
    ["old.csv", [`year,${heading}`, ...rows.map((row) => `2018,${row}`)], /has the votes of 2018/],
    ["old.csv", [`${heading} 2018`, ...rows], /has the votes of 2018/],
    ["old.csv", LAST_RESULT, /has the votes of an earlier result/],
  ] as [string, string[], RegExp][]) {
    const args = prepareAddition({ [name]: table });
    assertInputError(args, message);
    assertInputError(["update", baseElection, args[2]], message);
  }
});

test("a result's name may also have the year of a comparison or of its boundaries", () => {
  for (const name of ["results-2022-2026.csv", "results-2022-boundaries.csv", "results_vs_2022.csv"])
    assert.match(runCliJson(...prepareAddition({ [name]: OTHER_RESULT })).summary, /its result/, name);
});

test("a few seats' votes are by-elections, and not a general election", () => {
  const rows = ["S1,Red,3000", "S1,Blue,2000"];
  const dated = ["date,seat,party,votes", ...rows.map((row) => `2024-03-01,${row}`)];
  for (const name of ["bypolls.csv", "s1-2024.csv"]) {
    const { stdout, stderr } = runCli(...prepareNewCommand({ "2022.csv": LAST_RESULT, [name]: dated }));
    assert.match(stdout + stderr, new RegExp(`${name}: read as byelections`));
  }
  const undated = { "by-election.csv": ["seat,party,votes", ...rows] };
  assertInputError(
    ["update", baseElection, prepareAddition(undated)[2]],
    /needs a column for "date".*--column/,
  );
  assert.equal(runCli(...prepareNewCommand(undated)).status, 0);
});

test("a dated table with a column for each party can be of by-elections too", () => {
  const table = { "s1-2024.csv": ["seat,date,Red,Blue", "S1,2024-03-01,3000,2000"] };
  for (const args of [prepareAddition(table), prepareNewCommand({ "2022.csv": LAST_RESULT, ...table })]) {
    const { stdout, stderr } = runCli(...args);
    assert.match(stdout + stderr, /s1-2024\.csv: read as byelections/);
  }
});

test("a result's votes decide it if its column of winners is of an earlier year", () => {
  const base = createElection({ "2022.csv": ["seat,Red,Blue", "A,600,400", "B,700,300"] });
  const addResult = (heading: string) =>
    prepareNewCommand(
      { "result.csv": [`seat,Red,Blue,${heading}`, "A,400,600,Red", "B,600,400,Red"] },
      "--from",
      base,
    );
  const args = addResult("Winner 2022");
  runCliJson(...args);
  assert.deepEqual(
    runCliJson("allocate", args[1]).parties.map(({ seats }) => seats),
    [1, 1],
  );
  const { stdout, stderr } = runCli(...addResult("Winner"));
  assert.match(stdout + stderr, /its winner has fewer votes than another party in A\./);
});

test("a two-party count joins the first preferences of its year, in either order", () => {
  const tables = {
    "first-2022.csv": ["seat,Red,Blue,Green,winner", "A,4000,4200,1800,Red", "B,5000,3500,1500,Red"],
    "tpp-2022.csv": ["seat,Blue votes,Red votes", "A,4600,5400", "B,3800,6200"],
  };
  const oneColumn = { ...tables, "tpp-2022.csv": ["seat,Red 2PP", "A,54", "B,62"] };
  for (const entries of [
    Object.entries(tables),
    Object.entries(tables).toReversed(),
    Object.entries(oneColumn),
  ]) {
    const election = createElection(Object.fromEntries(entries), "--counting", "preferential");
    const earlierFiles = readdirSync(election).filter((name) => name.startsWith("earlier"));
    assert.equal(earlierFiles.length, 1);
    assert.match(readFileSync(join(election, earlierFiles[0]), "utf8"), /^A,.*\b(0\.54|54%)/m);
  }
});

test("a table of changes needs no column of members", () => {
  const { stdout, stderr } = runCli(
    ...prepareAddition({ "moves.csv": ["seat,date,change,party", "S1,2025-01-01,defection,Red"] }),
  );
  assert.match(stdout + stderr, /moves\.csv: read as changes/);
});

test("fit replaces an invalid parameters file if forced", () => {
  const election = createElection({ "2022.csv": LAST_RESULT });
  writeFileSync(join(election, "parameters.json"), "{");
  const { status, stderr } = runCli("fit", election, "--force", "--from", election);
  assert.equal(status, 0, stderr);
  assert.equal(runCli("check", election).status, 0);
});

test("a party that nearly won one seat is not pooled with the others", () => {
  const minorRows = Array.from(
    { length: 10 },
    (_, index) => `S0,Minor ${"ABCDEFGHIJ"[index].repeat(3)},${10 + index}`,
  );
  const rows = Array.from({ length: 60 }, (_, index) => [
    `S${index},Red,${5000 + index}`,
    `S${index},Blue,2000`,
  ]).flat();
  const election = createElection({
    "2022.csv": ["seat,party,votes", ...rows, "S0,Fern,4000", ...minorRows],
  });
  const { parties } = runCliJson("forecast", election, "--sims", "512");
  assert.deepEqual(parties.map(({ id }) => id).sort(), ["blue", "fern", "other", "red"]);
});

test("a party that no poll names takes only their own votes into the few seats that it keeps", () => {
  const seats = Array.from({ length: 60 }, (_, index) => `S${index}`);
  const election = createElection({
    "2022.csv": ["seat,Red,Blue,Fern,Others", ...seats.map((seat) => `${seat},4800,4600,400,200`)],
    "polls.csv": ["pollster,end,Red,Blue", "Acme,2026-05-20,48,46"],
    "candidates.csv": ["seat,party", "S0,Fern", ...seats.flatMap((seat) => [`${seat},Red`, `${seat},Blue`])],
  });
  const { candidates } = runCliJson("forecast", election, "--sims", "2048", "--seat", "S0");
  const { vote } = candidates.find(({ party }) => party === "fern");
  assert.ok(vote.mean < 0.07, `${vote.mean}`);
});

test("earlier contests in a few seats, under an election date, are by-elections", () => {
  const { stdout, stderr } = runCli(
    ...prepareAddition({
      "since.csv": ["Election date,seat,party,votes", "01/05/2025,S1,Red,3000", "01/05/2025,S1,Blue,2000"],
    }),
  );
  assert.match(stdout + stderr, /since\.csv: read as byelections/);
});

test("polls that only one region could give are rejected until their area is stated", () => {
  const [heading, row] = ["pollster,end,Red,Blue,Teal", "Acme,2026-05-20,35,30,35"];
  assertInputError(
    prepareAddition({ "polls.csv": [heading, row] }),
    /Teal stood only in North, so its 35% looks like a poll of that region/,
  );
  assert.equal(runCli(...prepareAddition({ "polls.csv": [`area,${heading}`, `North,${row}`] })).status, 0);
});

test("a poll's column that leaves no room for a sister party is queried, though the others are large", () => {
  const result = [
    "seat,Red,Blue,Teal,Others",
    ...Array.from({ length: 10 }, (_, index) =>
      index < 3 ? `S${index},3500,,4000,2500` : `S${index},3500,4000,,2500`,
    ),
  ];
  assertInputError(
    prepareNewCommand({
      "2022.csv": result,
      "polls.csv": ["pollster,end,Red,Blue,Others", "Acme,2026-05-20,36,40,24"],
    }),
    /the polls lack Teal\. Is it for an alliance/,
  );
});
