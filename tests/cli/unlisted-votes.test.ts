// Tables and polls that leave some of the vote out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInputError, runCli, runCliJson } from "../support/cli.ts";
import { createElection, prepareNewCommand, writeTable } from "../support/elections.ts";

const forecast = (election: string, ...options: string[]) =>
  runCliJson("forecast", election, "--sims", "2048", "--threads", "1", ...options);
const findParty = (reply, id: string) => reply.parties.find((party) => party.id === id);
const listPolls = (headings: string, shares: string) => [
  `pollster,end,sample,${headings}`,
  ...["Acme", "Bolt", "Cask", "Dyne"].flatMap((firm) =>
    [10, 20, 29].map((day) => `${firm},2026-05-${day},2000,${shares}`),
  ),
];

const listElection = createElection(
  { "2022.csv": ["Party,Votes,Seats", "Red,50000,50", "Blue,44000,44", "Green,6000,6"] },
  ...["--counting", "party_list", "--allocation", '{"national_threshold": 0.05}'],
);

test("a threshold is a share of the whole vote, however a table shows that it omits some", () => {
  // Green has 4.8% of all votes, and 5.2% of those listed.
  for (const rows of [
    ["Party,Share", "Red,48.0", "Blue,39.2", "Green,4.8"],
    ["Party,Votes,Share", "Red,48000,48.0", "Blue,39200,39.2", "Green,4800,4.8"],
    ["Party,Votes", "Red,48000", "Blue,39200", "Green,4800", "Total valid votes,100000"],
    ["Party,Votes,Share", "Red,48000,n/a", "Blue,39200,39.2", "Green,4800,4.8"],
    ["Red,Blue,Green", "48.0,39.2,4.8"],
    ["Red,Blue,Green,Valid votes", "48000,39200,4800,100000"],
  ]) {
    const { parties } = runCliJson("allocate", listElection, "--votes", writeTable(...rows));
    assert.deepEqual(
      parties.flatMap(({ name, seats }) => (seats > 0 ? [`${name} ${seats}`] : [])),
      ["Red 55", "Blue 45"],
      rows[0],
    );
  }
});

test("rounded shares beside complete votes omit none", () => {
  const table = writeTable("Party,Votes,Share", "Red,50480,50", "Blue,44490,44", "Green,5030,5");
  const { parties } = runCliJson("allocate", listElection, "--votes", table);
  assert.deepEqual(
    parties.map(({ seats }) => seats),
    [51, 44, 5],
  );
});

test("invalid ballots are not unlisted votes", () => {
  // Green has 5.2% of the valid votes, and 4.8% of the ballots.
  for (const rows of [
    ["Party,Votes", "Red,48000", "Blue,39200", "Green,4800", "Invalid/blank votes,8000", "Total,100000"],
    ["Party,Votes,%", "Red,48000,48.0", "Blue,39200,39.2", "Green,4800,4.8", "Invalid votes,8000,8.0"],
    ["Red,Blue,Green,Blank votes,Invalid votes,Total votes", "48000,39200,4800,3000,5000,100000"],
    ["Red,Blue,Green,Valid votes 2019", "48000,39200,4800,100000"],
  ]) {
    const { parties } = runCliJson("allocate", listElection, "--votes", writeTable(...rows));
    assert.equal(parties.find(({ name }) => name === "Green").seats, 5, rows[0]);
  }
});

test("a last result with only each seat's leaders is rejected if it shows the missing votes", () => {
  const rows = Array.from({ length: 12 }, (_, index) => [
    `S${index},Red,${4500 + index},45.0`,
    `S${index},${index % 3 ? "Blue" : "Green"},${3000 + index},30.0`,
  ]).flat();
  assertInputError(
    prepareNewCommand({ "2022.csv": ["seat,party,votes,share", ...rows] }),
    /lists only the first 2 candidates in each seat, and omits 25% of the votes/,
  );
  const { stdout, stderr } = runCli(
    ...prepareNewCommand({ "2022.csv": ["seat,party,votes", ...rows.map((row) => row.slice(0, -5))] }),
  );
  assert.match(stdout + stderr, /has 2 candidates in nearly every seat/);
});

test("a table of the main parties alone leaves the rest of each seat's total to the others", () => {
  for (const rows of [
    ["seat,Red,Blue,Valid votes", "A,3000,1000,10000", "B,5000,4800,10000", "C,4000,5900,10000"],
    ["seat,Red,Blue", "A,40.0,10.1", "B,50.0,48.1", "C,40.0,59.1"],
  ]) {
    const args = prepareNewCommand({ "2022.csv": rows });
    const { stdout, stderr } = runCli(...args);
    assert.match(stdout + stderr, /the votes that it does not list exceed every party's in A\./);
    assert.deepEqual(
      forecast(args[1]).seats.map(({ holder }) => holder),
      ["other", "red", "blue"],
    );
  }
});

test("a seat with one listed party and a larger total keeps that party's votes", () => {
  const election = createElection({
    "2022.csv": ["seat,Red,Blue,Total votes", "A,4000,,10000", "B,5000,4800,10000", "C,4000,5900,10000"],
  });
  const { candidates } = forecast(election, "--seat", "A");
  assert.ok(candidates.find(({ party }) => party === "red").vote.mean > 0.3);
});

test("a party that polls newly name is not counted again among last time's others", () => {
  const election = createElection({
    "2022.csv": ["seat,Red,Blue,Others", "A,4900,4100,1000", "B,4100,4900,1000"],
    "polls.csv": listPolls("Red,Blue,Teal", "43,43,13"),
  });
  assert.ok(findParty(forecast(election), "others").vote.mean < 0.04);
});

test("shares that fall short only by rounding add no others", () => {
  const { parties } = forecast(
    createElection({ "2022.csv": ["seat,Red,Blue", "A,50.2,49.7", "B,40.1,59.8"] }),
  );
  assert.equal(parties.length, 2);
});

/** Isles has 70% of `localCount` seats, and stands nowhere else. */
const listLocalResult = (seatCount: number, localCount: number) => [
  "seat,Red,Blue,Isles,Others",
  ...Array.from({ length: seatCount }, (_, index) =>
    index < localCount
      ? `S${index},1500,1400,7000,100`
      : `S${index},${4400 + (index % 11) * 100},${5400 - (index % 11) * 100},0,200`,
  ),
];

test("a local party keeps its seats when the polls' others leave no room for it", () => {
  const election = createElection({
    "2022.csv": listLocalResult(60, 4),
    "polls.csv": listPolls("Red,Blue,Others", "50,49,1"),
  });
  assert.ok(findParty(forecast(election), "isles").seats.mean > 3.5);
});

test("a party too small to round to 1% is not moved by polls that give it 0%", () => {
  const election = createElection({
    "2022.csv": listLocalResult(300, 2),
    "polls.csv": listPolls("Red,Blue,Isles,Others", "49,49,0,2"),
  });
  assert.ok(findParty(forecast(election), "isles").seats.mean > 1.8);
});

test("a small party that polls omit has no more than they leave", () => {
  const election = createElection({
    "2022.csv": ["seat,Red,Blue,Green,Gold", "A,4500,3550,1500,450", "B,3500,4550,1500,450"],
    "polls.csv": listPolls("Red,Blue,Green", "42,41,15"),
  });
  assert.ok(findParty(forecast(election), "gold").vote.mean < 0.027);
});

test("a count of selected lists, on part of the turnout, leaves the omitted ones their votes", () => {
  const count = writeTable("Party,Votes,Status", "Red,50000,declared", "Green,6000,declared");
  const { vote } = findParty(forecast(listElection, "--declared", count), "blue");
  assert.ok(vote.p05 < 0.44 && vote.p95 > 0.44, JSON.stringify(vote));
});

test("a list that a count has in one district and omits from another did not stand there", () => {
  const election = createElection(
    { "2022.csv": ["seat,weight,Red,Blue,Green", "A,10,50000,44000,6000", "B,10,50000,44000,6000"] },
    ...["--counting", "party_list"],
  );
  const rows = ["A,Red,50000", "A,Green,6000", "B,Red,50000", "B,Blue,44000", "B,Green,6000"];
  const count = writeTable("seat,party,votes,status", ...rows.map((row) => `${row},declared`));
  const { p05, p95 } = findParty(forecast(election, "--declared", count), "blue").seats;
  assert.deepEqual([p05, p95], [5, 5]);
});

test("a count that any column marks as unfinished is not declared", () => {
  const election = createElection({ "2022.csv": ["seat,Red,Blue", "A,5100,4900", "B,4000,6000"] });
  const countDeclared = (headings: string, cells: string) =>
    forecast(
      election,
      "--declared",
      writeTable(`seat,party,votes,${headings}`, `A,Red,4700,${cells}`, `A,Blue,4600,${cells}`),
    ).condition.declared;
  for (const [headings, cells] of [
    ["Polls reported,Total polls", "200,200"],
    ["Reporting,Polling stations", "100,140"],
    ["Counted,Recount called", "100%,No"],
  ])
    assert.equal(countDeclared(headings, cells), 1, headings);
  for (const [headings, cells] of [
    ["Polls reported,Total polls", "160,200"],
    ["Reporting,Total precincts", "100,125"],
    ["Boxes counted", "32 of 40"],
    ["Status", "Too close to call"],
    ["Complete", "FALSE"],
    ["Called", "No"],
    ["Type of results", "preliminary"],
  ])
    assert.equal(countDeclared(headings, cells), 0, headings);
});

test("a count of list votes that is marked as unfinished leaves their shares open", () => {
  const election = createElection(
    {
      "2022.csv": ["seat,Red,Blue", "A,6000,4000", "B,4000,6000"],
      "list-2022.csv": ["party,votes", "Red,10000", "Blue,10000"],
    },
    ...["--counting", "mixed_member", "--allocation", '{"seats": 20}'],
  );
  const getWidth = (heading: string, cell: string) => {
    const count = writeTable(`party,votes,${heading}`, `Red,10500,${cell}`, `Blue,9500,${cell}`);
    const { p05, p95 } = findParty(forecast(election, "--declared-lists", count), "red").vote;
    return p95 - p05;
  };
  assert.ok(getWidth("status", "declared") < 0.001);
  assert.ok(getWidth("status", "counting") > 0.002);
  assert.ok(getWidth("counted", "50%") > 0.02);
});

test("a poll's independents are its others, and its voters with no party are undecided", () => {
  const result = ["seat,Red,Blue,Independent,Others", "A,4700,4500,600,200", "B,4500,4700,600,200"];
  const getRedShare = (headings: string, shares: string) =>
    findParty(
      forecast(createElection({ "2022.csv": result, "polls.csv": listPolls(headings, shares) })),
      "red",
    ).vote.mean;
  assert.ok(Math.abs(getRedShare("Red,Blue,Independents", "41,41,18") - 0.41) < 0.02);
  assert.ok(Math.abs(getRedShare("Red,Blue,Others,No party", "27,27,6,40") - 0.45) < 0.02);
});

test("the options that a live table's warnings name are accepted", () => {
  const election = createElection({ "2022.csv": ["seat,Red,Blue", "Abbey,5100,4900", "Bridge,4000,6000"] });
  const options = [
    "--declared",
    writeTable("seat,party,votes", "Abey,Red,4000", "Abey,Blue,6000"),
    "--seat",
    "Abey=Abbey",
  ];
  assert.equal(forecast(election, ...options).condition.declared, 1);
  assert.equal(runCli("export", election, "--sims", "256", "--file", "totals.csv", ...options).status, 0);
});
