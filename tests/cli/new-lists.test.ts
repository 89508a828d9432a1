import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertInputError, createTempDirectory, runCliJson } from "../support/cli.ts";
import { createElection, prepareNewCommand } from "../support/elections.ts";

const CONSTITUENCY_VOTES = "seat,region,Red,Blue,Green\nA,N,500,300,100\nB,N,300,500,90\nC,S,600,200,80\n";
const LIST_VOTES =
  "region,party,votes\nN,Red,700\nN,Blue,500\nN,Green,300\nS,Red,300\nS,Blue,100\nS,Green,100\n";

test("new makes a mixed-member election whose list votes belong to the last result", () => {
  const directory = createTempDirectory();
  const [earlier, lists] = [join(directory, "2026.csv"), join(directory, "lists.csv")];
  writeFileSync(earlier, CONSTITUENCY_VOTES);
  writeFileSync(lists, LIST_VOTES);
  const election = join(directory, "mixed");
  const allocation = '{"method": "sainte_lague", "seats": 10, "national_threshold": 0.05}';
  const options = ["--kind", `${lists}=list_votes`, "--counting", "mixed_member", "--allocation", allocation];
  runCliJson("new", election, earlier, lists, ...options);

  const manifest = JSON.parse(readFileSync(join(election, "election.json"), "utf8"));
  assert.equal(manifest.allocation.compensation, "overhang");
  // The list votes are 50%, 30% and 20%.
  const { parties } = runCliJson("allocate", election, "--votes", earlier, "--list-votes", lists);
  assert.deepEqual(
    parties.slice(0, 3).map(({ seats }) => seats),
    [5, 3, 2],
  );
});

test("new rejects --allocation that is malformed or has no lists to apply to", () => {
  const election = join(createTempDirectory(), "election");
  assertInputError(["new", election, "--allocation", "{}"], /needs --counting party_list/);
  assertInputError(["new", election, "--counting", "party_list", "--allocation", "{"], /not valid JSON/);
});

const PARTY_LIST = ["--counting", "party_list"];
const NORTH_SOUTH = [
  "district,party,votes",
  "North,Red,600",
  "North,Blue,400",
  "South,Red,300",
  "South,Blue,700",
];

/** By party id, the seats that the election's rules give to its last result. */
function allocateLastResult(tables, ...options) {
  const args = prepareNewCommand(tables, ...options);
  runCliJson(...args);
  const { parties } = runCliJson("allocate", args[1], "--votes", join(args[1], "../2022.csv"));
  return Object.fromEntries(parties.map(({ id, seats }) => [id, seats]));
}

test("a district's number of seats is read from a column of seats, or else asked for", () => {
  const appendColumn = (...cells) => NORTH_SOUTH.map((row, index) => `${row},${cells[index]}`);
  for (const tables of [
    { "2022.csv": NORTH_SOUTH, "districts.csv": ["district,Seats", "North,5", "South,10"] },
    { "2022.csv": appendColumn("Magnitude", 5, 5, 10, 10) },
    { "2022.csv": appendColumn("Escaños", 3, 2, 3, 7) },
    { "2022.csv": ["district,seats,Red,Blue", "North,5,600,400", "South,10,300,700"] },
  ])
    assert.deepEqual(allocateLastResult(tables, ...PARTY_LIST), { red: 6, blue: 9 });
  assertInputError(
    prepareNewCommand({ "2022.csv": NORTH_SOUTH }, ...PARTY_LIST),
    /each district's number of seats/,
  );
});

test("party letters that differ by an accent are different parties, and others in any language win nothing", () => {
  const votes = ["A,400", "Å,100", "O,200", "Ø,300", "Outros,250"].map((row) => `Land,${row},10`);
  const seats = allocateLastResult({ "2022.csv": ["district,party,votes,weight", ...votes] }, ...PARTY_LIST);
  assert.deepEqual([seats.a, seats.å, seats.o, seats.ø], [4, 1, 2, 3]);
});

test("regional lists share the chamber's other seats equally, with their votes in a long or a wide table", () => {
  const allocation = JSON.stringify({ compensation: "regional", seats: 9 });
  const getRedSeats = (lists) => {
    const tables = { "2022.csv": CONSTITUENCY_VOTES.trim().split("\n"), "lists-2022.csv": lists };
    const election = createElection(tables, "--counting", "mixed_member", "--allocation", allocation);
    const { regions } = JSON.parse(readFileSync(join(election, "election.json"), "utf8"));
    assert.deepEqual(
      regions.map(({ list_seats }) => list_seats),
      [3, 3],
    );
    return runCliJson("forecast", election, "--sims", "512").parties.find(({ id }) => id === "red").seats
      .mean;
  };
  assert.equal(
    getRedSeats(["region,Red,Blue,Green", "N,700,700,390", "S,500,200,180"]),
    getRedSeats([
      "region,party,votes",
      "N,Red,700",
      "N,Blue,700",
      "N,Green,390",
      "S,Red,500",
      "S,Blue,200",
      "S,Green,180",
    ]),
  );
});

test("list votes by seat are known by their file's name, or by --kind with that name alone", () => {
  const listVotes = ["seat,Red,Blue,Green", "A,400,200,200", "B,300,300,100", "C,300,100,100"];
  const allocation = [
    "--counting",
    "mixed_member",
    "--allocation",
    '{"method": "sainte_lague", "seats": 10}',
  ];
  for (const [name, ...options] of [
    ["list_votes_2022.csv"],
    ["Party votes 2022.csv"],
    ["2022-list.csv"],
    ["list2022.csv"],
    ["b.csv", "--kind", "b.csv=list_votes"],
  ]) {
    const tables = { "2022.csv": CONSTITUENCY_VOTES.trim().split("\n"), [name]: listVotes };
    const election = createElection(tables, ...allocation, ...options);
    const entries = JSON.parse(readFileSync(join(election, "election.json"), "utf8")).tables;
    assert.deepEqual(
      entries.filter((entry) => entry.name === "2022").map(({ kind }) => kind),
      ["earlier", "list_votes"],
    );
  }
});

test("thirty parties have thirty colours, and the standfirst does not repeat the headline", () => {
  const rows = Array.from({ length: 30 }, (_, index) => `Nation,List ${index},${2000 - 20 * index},100`);
  const election = createElection(
    { "2022.csv": ["seat,party,votes,weight", ...rows] },
    "--counting",
    "party_list",
    "--allocation",
    '{"method": "dhondt"}',
  );
  const { parties } = JSON.parse(readFileSync(join(election, "election.json"), "utf8"));
  assert.equal(new Set(parties.map(({ colour }) => colour)).size, 30);
  const { headline, standfirst } = runCliJson("forecast", election, "--sims", "512");
  assert.match(headline, /most seats/);
  assert.doesNotMatch(standfirst, /coming first/);
});

test("a file named as a list of candidates holds constituency votes, in new and as declared results", () => {
  const constituencyVotes = CONSTITUENCY_VOTES.trim().split("\n");
  const allocation = '{"method": "sainte_lague", "seats": 10}';
  for (const name of ["candidate list 2022.csv", "list of results 2022.csv", "Wahlkreisliste 2022.csv"]) {
    const tables = { [name]: constituencyVotes, "party votes 2022.csv": LIST_VOTES.trim().split("\n") };
    const election = createElection(tables, "--counting", "mixed_member", "--allocation", allocation);
    const declaredPath = join(createTempDirectory(), name);
    writeFileSync(declaredPath, "seat,Red,Blue,Green\nA,100,300,500\n");
    const { seats } = runCliJson("forecast", election, "--declared", declaredPath, "--sims", "256");
    assert.equal(seats[0].win.green, 1, name);
  }
});

test("new takes a first divisor", () => {
  // Blue's first quotient is 200 or 143, against Red's third, 800 / 5 = 160.
  const tables = { "2022.csv": ["seat,party,votes,weight", "North,Red,800,3", "North,Blue,200,3"] };
  const allocateBlue = (allocation) =>
    allocateLastResult(tables, ...PARTY_LIST, "--allocation", JSON.stringify(allocation)).blue ?? 0;
  assert.equal(allocateBlue({ method: "sainte_lague" }), 1);
  assert.equal(allocateBlue({ method: "sainte_lague", first_divisor: 1.4 }), 0);
});
