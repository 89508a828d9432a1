// Tables of votes whose lists are not those that the election names. Every expected allocation is D'Hondt's by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInputError, runCliJson } from "../support/cli.ts";
import { createElection, prepareNewCommand, writeTable } from "../support/elections.ts";

const PARTY_LIST = ["--counting", "party_list"];
const NATIONAL_RESULT = [
  "Party,Votes,Seats",
  "Red,50000,10",
  "Blue,30000,6",
  "Green,20000,4",
  "Total,100000,20",
];

/** The seats of each party that wins any, by name. */
function allocateVotes(election: string, ...rows: string[]) {
  const { parties } = runCliJson("allocate", election, "--votes", writeTable(...rows));
  return Object.fromEntries(parties.flatMap(({ name, seats }) => (seats > 0 ? [[name, seats]] : [])));
}

const nationalElection = createElection({ "2022.csv": NATIONAL_RESULT }, ...PARTY_LIST);

test("a table with no column of districts is one national district, whose total row adds no seats", () => {
  assert.deepEqual(allocateVotes(nationalElection, ...NATIONAL_RESULT), { Red: 10, Blue: 6, Green: 4 });
});

test("an unknown list wins its seats, in a long table or a wide one", () => {
  const expected = { Red: 8, Blue: 6, Green: 4, Nova: 2 };
  assert.deepEqual(
    allocateVotes(nationalElection, "Party,Votes", "Red,400", "Blue,300", "Green,200", "Nova,100"),
    expected,
  );
  assert.deepEqual(allocateVotes(nationalElection, "Red,Blue,Green,Nova", "401,302,203,104"), expected);
});

test("a longer form of a party's name is that party, and an unrelated one is queried", () => {
  assert.deepEqual(allocateVotes(nationalElection, "Red,Blue,Green of Ruritania", "501,302,203"), {
    Red: 10,
    Blue: 6,
    Green: 4,
  });
  assertInputError(
    ["allocate", nationalElection, "--votes", writeTable("Red,Blue,Ecologists", "501,302,203")],
    /is "Ecologists" another name for Green/,
  );
});

test("columns of small unknown lists count towards a threshold", () => {
  const election = createElection(
    { "2022.csv": NATIONAL_RESULT },
    ...PARTY_LIST,
    "--allocation",
    '{"national_threshold": 0.1}',
  );
  // Green has 10.4% without the two small lists, and 9.6% with them.
  assert.deepEqual(allocateVotes(election, "Red,Blue,Green,Fern,Moss", "6001,2603,1002,417,409"), {
    Red: 14,
    Blue: 6,
  });
});

test("a new election keeps a list under 1% that can win a seat, and a party's own threshold", () => {
  const minorLists = [..."ABCDEFGHI"].map((letter, index) => `List ${letter},${11 + index},0`);
  const result = ["Party,Votes,Seats", "Red,60000,120", "Blue,39000,79", "Fern,800,1", ...minorLists];
  assert.equal(allocateVotes(createElection({ "2022.csv": result }, ...PARTY_LIST), ...result).Fern, 1);
  const allocation = JSON.stringify({ national_threshold: 0.25, party_thresholds: { Green: 0 } });
  const exempting = createElection(
    { "2022.csv": NATIONAL_RESULT },
    ...PARTY_LIST,
    "--allocation",
    allocation,
  );
  assert.equal(allocateVotes(exempting, ...NATIONAL_RESULT).Green, 4);
});

test("a result is not scored with an unknown list's seats given to the rest", () => {
  const results = writeTable("Party,Votes", "Red,400", "Blue,300", "Green,200", "Nova,100");
  assertInputError(["score", nationalElection, results, "--sims", "256"], /"Nova" has 10.0% of the votes/);
});

test("districts' seats are the sum of a column for each list, or of one column less the levelling seats", () => {
  const wide = [
    "District,Red votes,Red seats,Blue votes,Blue seats",
    "North,600,3,400,2",
    "South,300,3,700,7",
  ];
  assert.deepEqual(allocateVotes(createElection({ "2022.csv": wide }, ...PARTY_LIST), ...wide), {
    Red: 6,
    Blue: 9,
  });
  const long = [
    "District,Party,Votes,Seats,Levelling seats",
    "North,Red,600,4,1",
    "North,Blue,400,2,0",
    "South,Red,300,3,0",
    "South,Blue,700,7,0",
  ];
  const election = createElection(
    { "2022.csv": long },
    ...PARTY_LIST,
    "--allocation",
    '{"levelling_seats": 1}',
  );
  assert.deepEqual(allocateVotes(election, ...long), { Red: 7, Blue: 9 });
});

test("a table of seats may call its districts counties", () => {
  const votes = ["County,Red,Blue", "North,600,400", "South,300,700"];
  const election = createElection(
    { "seats.csv": ["County,Seats", "North,5", "South,10"], "2022.csv": votes },
    ...PARTY_LIST,
  );
  assert.deepEqual(allocateVotes(election, ...votes), { Red: 6, Blue: 9 });
});

test("a second ballot may spell its parties in full, and have lists of its own", () => {
  const args = prepareNewCommand(
    {
      "2022.csv": ["seat,LAB,CON", "A,500,300", "B,300,500"],
      "list-2022.csv": ["region,Labour,Conservative,Fern", "All,601,302,103"],
    },
    ...["--counting", "mixed_member", "--allocation", '{"seats": 10}'],
  );
  runCliJson(...args);
  const { parties } = runCliJson("allocate", args[1], "--votes", args[2], "--list-votes", args[3]);
  assert.deepEqual(
    parties.slice(0, 3).map(({ name, seats }) => `${name} ${seats}`),
    ["LAB 6", "CON 3", "Fern 1"],
  );
});

test("a count that lists a tiny party and omits a large one gives that one no seats", () => {
  const election = createElection(
    { "2022.csv": [...NATIONAL_RESULT.slice(0, -1), "Fern,1500,0"] },
    ...PARTY_LIST,
  );
  const forecastCount = (heading: string, cell: string) => {
    const rows = ["Red,59000", "Blue,39500", "Fern,1500"].map((row) => `${row},${cell}`);
    const { parties, condition } = runCliJson(
      "forecast",
      election,
      "--sims",
      "512",
      "--declared",
      writeTable(`Party,Votes,${heading}`, ...rows),
    );
    return {
      seats: parties.slice(0, 3).map(({ seats }) => Math.round(seats.mean)),
      counting: condition.counting,
    };
  };
  assert.deepEqual(forecastCount("Status", "declared"), { seats: [12, 8, 0], counting: 0 });
  for (const heading of ["Escrutado", "Ausgezählt (%)", "Est. vote in"])
    assert.deepEqual(forecastCount(heading, "95%"), { seats: [12, 8, 0], counting: 1 }, heading);
});

test("a complete count that omits its smaller lists leaves their seats uncertain", () => {
  const election = createElection(
    { "2022.csv": [...NATIONAL_RESULT.slice(0, -1), "Others,2000,0"] },
    ...PARTY_LIST,
  );
  for (const remainder of [[], ["Others,22000,100%"]]) {
    const count = writeTable("Party,Votes,Counted", "Red,50000,100%", "Blue,30000,100%", ...remainder);
    const [red, , green] = runCliJson("forecast", election, "--sims", "512", "--declared", count).parties;
    assert.ok(Math.abs(red.vote.mean - 0.49) < 0.03, `${red.vote.mean}`);
    assert.ok(green.seats.p05 < green.seats.p95 && Math.abs(green.seats.mean - 4) < 1);
  }
});

test("a live count is not held back by a tiny list, in an election with no party for others", () => {
  const count = writeTable("Party,Votes", "Red,50000", "Blue,30000", "Green,20000", "Fern,12");
  assert.equal(
    runCliJson("forecast", nationalElection, "--sims", "512", "--declared", count).condition.declared,
    1,
  );
});

test("a joint list of two rivals is allocated as one, and is not scored as either", () => {
  for (const label of ["Blue-Green", "Blue+Green"]) {
    const rows = ["Party,Votes", "Red,400", `${label},600`];
    assert.deepEqual(allocateVotes(nationalElection, ...rows), { Red: 8, [label]: 12 });
    assertInputError(
      ["score", nationalElection, writeTable(...rows)],
      /is one list, but its parties are forecast separately/,
    );
  }
});

test("an unknown column as large as a major party is queried", () => {
  const votes = writeTable("Red,Blue,Green,Ennakko", "501,302,203,613");
  assertInputError(
    ["allocate", nationalElection, "--votes", votes],
    /is "Ennakko" a new list with 38% of the votes/,
  );
});

test("a national table may have other usual headings", () => {
  for (const headings of [
    "Lista,Voti,Seggi",
    "Party or alliance,Popular vote,Total seats",
    "List,Result,Elected",
  ]) {
    const rows = NATIONAL_RESULT.with(0, headings);
    assert.deepEqual(
      allocateVotes(createElection({ "2022.csv": rows }, ...PARTY_LIST), ...rows),
      { Red: 10, Blue: 6, Green: 4 },
      headings,
    );
  }
});

test("a tiny list of the last result is not taken for a party that is new in the polls", () => {
  const tinyLists = ["UPL", ..."ABCDEFGH"].map((name) => `${name}${name.length === 1 ? " List" : ""} votes`);
  const args = prepareNewCommand(
    {
      "2022.csv": [
        `district,seats,Red votes,Blue votes,${tinyLists.join(",")}`,
        "North,10,60011,40007,131,,,,,,,,",
        "South,10,40013,60019,,141,152,163,174,185,196,207,218",
      ],
      "polls.csv": ["pollster,end,Red,Blue,UPYD", "Acme,2026-05-29,43,43,14"],
    },
    ...PARTY_LIST,
  );
  const { columns } = runCliJson(...args).tables[0];
  assert.equal(columns.find(({ heading }) => heading === "UPL votes").meaning, "other");
});

test("a list that only the result shows to matter is scored, but gets no forecast of its own", () => {
  const tinyLists = [..."ABCDEFGH"].map((letter, index) => `List ${letter},${11 + index},0`);
  const election = createElection(
    {
      "2022.csv": [...NATIONAL_RESULT.slice(0, -1), "Fern,600,0", ...tinyLists],
      "polls.csv": ["pollster,end,Red,Blue,Green,Nova", "Acme,2026-05-29,45,27,18,10"],
      "result.csv": ["Party,Votes", "Red,400", "Blue,200", "Green,200", "Nova,100", "Fern,100"],
    },
    ...[...PARTY_LIST, "--kind", "result.csv=result"],
  );
  const findParty = ({ parties }, partyId: string) => parties.find(({ id }) => id === partyId);
  const forecast = runCliJson("forecast", election, "--sims", "512");
  assert.equal(findParty(runCliJson("allocate", election), "fern").seats, 2);
  assert.equal(findParty(forecast, "fern").vote.mean, 0);
  assert.ok(findParty(forecast, "nova").vote.mean > 0.05);
});
