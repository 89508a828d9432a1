// Elections in which parties or members stand in other seats than last time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runCli, runCliJson } from "../support/cli.ts";
import { createElection, prepareNewCommand } from "../support/elections.ts";
import { forecastElection, forecastTables, makePolls, range } from "../support/table-forecast.ts";

test("two parties that divide the seats keep their votes between them", () => {
  // Blue has 33% to 52.5%, so the partners together outpoll it in all but the last six seats.
  const seats = range(40).map((index) => ({ name: `S${index}`, blue: 3300 + 50 * index }));
  const { parties } = forecastTables({
    "2022.csv": [
      "seat,Blue,Red,Green",
      ...seats.map(({ name, blue }) => `${name},${blue},${(10_000 - blue) / 2},${(10_000 - blue) / 2}`),
    ],
    "candidates.csv": [
      "seat,party",
      ...seats.flatMap(({ name }, index) => [`${name},Blue`, `${name},${index % 2 ? "Red" : "Green"}`]),
    ],
    "polls.csv": makePolls("Blue,Red,Green", "42.8,28.6,28.6"),
  });
  assert.ok(Math.abs(parties.blue.vote.mean - 0.428) < 0.01, `${parties.blue.vote.mean}`);
  assert.ok(Math.abs(parties.blue.seats.mean - 6) < 4, `${parties.blue.seats.mean}`);
});

const SMALL_PARTY_RESULT = [
  "seat,party,votes",
  ...range(50).flatMap((index) => [
    `S${index},Red,${4200 + 20 * index}`,
    `S${index},Blue,${5000 - 20 * index}`,
    ...(index % 5 === 0 ? [`S${index},Teal,800`] : []),
  ]),
];

test("a party that polls far more than its last seats could hold stands everywhere", () => {
  const polls = makePolls("Red,Blue,Teal", "45,43,12");
  const args = prepareNewCommand({ "2022.csv": SMALL_PARTY_RESULT, "polls.csv": polls });
  const { stdout, stderr } = runCli(...args);
  assert.match(stdout + stderr, /Teal polls 12%.* stand in every seat/);
  const { parties, seats } = forecastElection(args[1]);
  assert.ok(seats.every(({ win }) => "teal" in win));
  assert.ok(parties.teal.vote.mean > 0.11 && parties.teal.seats.mean < 1);
});

test("a party listed in a fifth of the seats does not take all of their votes", () => {
  const { parties } = forecastTables({
    "2022.csv": SMALL_PARTY_RESULT,
    "candidates.csv": SMALL_PARTY_RESULT.map((row) => row.replace(/,\w+$/, "")),
    "polls.csv": makePolls("Red,Blue,Teal", "37,35,28"),
  });
  assert.ok(parties.teal.vote.mean < 0.17, `${parties.teal.vote.mean}`);
});

for (const unopposedVotes of [10_000, 0]) {
  test(`seats that are unopposed again, with ${unopposedVotes} votes, make no swing in the others`, () => {
    // Blue's support runs from 35.1% to 64.9%, and polls of all voters show no change.
    const rows = range(100).flatMap((index) =>
      index < 90
        ? [`S${index},Blue,${3515 + 30 * index}`, `S${index},Red,${6485 - 30 * index}`]
        : [`S${index},Blue,${unopposedVotes}`],
    );
    const { parties } = forecastTables({
      "2022.csv": ["seat,party,votes", ...rows],
      "candidates.csv": ["seat,party", ...rows.map((row) => row.replace(/,\d+$/, ""))],
      "polls.csv": makePolls("Red,Blue", "50,50"),
    });
    assert.ok(Math.abs(parties.red.seats.mean - 50) < 2.5, `${parties.red.seats.mean}`);
  });
}

test("a list that is new in the polls gets no district candidates that their table lacks", () => {
  const rows = range(6).flatMap((index) => [`S${index},Red`, `S${index},Blue`]);
  const { parties, seats } = forecastTables(
    {
      "2022.csv": ["seat,party,votes", ...rows.map((row, index) => `${row},${5000 + 37 * index}`)],
      "list-2022.csv": ["region,party,votes", "all,Red,30000", "all,Blue,31000"],
      "candidates.csv": ["seat,party", ...rows],
      "polls.csv": makePolls("Red,Blue,Teal", "40,40,20"),
    },
    ...["--counting", "mixed_member", "--allocation", '{"method": "sainte_lague", "seats": 20}'],
  );
  assert.ok(seats.every(({ win }) => !("teal" in win)));
  assert.ok(Math.abs(parties.teal.seats.mean - 4) < 0.5);
});

const TWO_PARTY_SEATS = range(100).map((index) => ({ name: `S${index}`, red: 3020 + 40 * index }));
const TWO_PARTY_RESULT = [
  "seat,party,votes",
  ...TWO_PARTY_SEATS.flatMap(({ name, red }) => [
    `${name},Red,${0.95 * red}`,
    `${name},Blue,${0.95 * (10_000 - red)}`,
    `${name},Green,500`,
  ]),
];

test("a party that leaves its hopeless seats gains none elsewhere, with or without polls", () => {
  const candidates = TWO_PARTY_RESULT.map((row) => row.replace(/,[\w.]+$/, "")).filter(
    (row) => !/^S1?\d,Red/.test(row),
  );
  for (const polls of [{ "polls.csv": makePolls("Red,Blue,Green", "47.5,47.5,5") }, {}]) {
    const { parties } = forecastTables({
      "2022.csv": TWO_PARTY_RESULT,
      "candidates.csv": candidates,
      ...polls,
    });
    assert.ok(Math.abs(parties.red.seats.mean - 50) < 3, `${parties.red.seats.mean}`);
  }
});

test("polls of seats that a party did not contest last time show no national swing", () => {
  const result = TWO_PARTY_RESULT.filter((row) => !/^S[0-2],Red/.test(row));
  const polls = [0, 1, 2, 45, 50, 55].map((index) => {
    const red = TWO_PARTY_SEATS[index].red / 100;
    return `A,2026-05-20,800,S${index},${0.95 * red},${0.95 * (100 - red)},5`;
  });
  const { parties } = forecastTables({
    "2022.csv": result,
    "candidates.csv": TWO_PARTY_RESULT.map((row) => row.replace(/,[\w.]+$/, "")),
    "polls.csv": ["pollster,date,sample,seat,Red,Blue,Green", ...polls],
  });
  assert.ok(Math.abs(parties.red.vote.mean - 0.475) < 0.015, `${parties.red.vote.mean}`);
});

test("many pollsters move a seat further than as many polls by one", () => {
  const forecastChance = (getPollster: (index: number) => string) => {
    const seatPolls = range(12).map((index) => `${getPollster(index)},2026-05-24,1000,S10,51,44,5`);
    const polls = [
      ...makePolls("seat,Red,Blue,Green", ",47.5,47.5,5"),
      ...seatPolls.map((row, index) => row.replace("-24", `-${13 + index}`)),
    ];
    return forecastTables({ "2022.csv": TWO_PARTY_RESULT, "polls.csv": polls }).seats[10].win.red;
  };
  const [one, many] = [
    forecastChance(() => "A"),
    forecastChance((index) => `Firm ${"MNOPQRSTUVWX"[index].repeat(4)}`),
  ];
  assert.ok(many > one + 0.15, `${one} and ${many}`);
});

test("a by-election's winner is the sitting member without a table of changes", () => {
  const election = createElection({
    "2022.csv": TWO_PARTY_RESULT,
    "by-elections.csv": [
      "seat,date,party,votes",
      "S5,2026-03-01,Green,6500",
      "S5,2026-03-01,Blue,2500",
      "S5,2026-03-01,Red,1000",
    ],
  });
  assert.equal(forecastElection(election).seats[5].holder, "green");
  assert.equal(forecastElection(election, "--as-of", "2026-02-01").seats[5].holder, "blue");
});

test("a party's second candidate takes an uncertain part of its vote, and less than its sitting member", () => {
  const candidates = TWO_PARTY_SEATS.flatMap(({ name, red }) => [
    `${name},Red,Ann ${name},${red > 5000 ? "yes" : "no"}`,
    `${name},Blue,Bo ${name},${red > 5000 ? "no" : "yes"}`,
    `${name},Green,Cy ${name},no`,
  ]);
  const election = createElection({
    "2022.csv": TWO_PARTY_RESULT,
    "candidates.csv": ["seat,party,candidate,incumbent", ...candidates, "S85,Red,Di Holt,no"],
    "polls.csv": makePolls("Red,Blue,Green", "47.5,47.5,5"),
  });
  const seat = runCliJson("forecast", election, "--seat", "S85", "--sims", "2048");
  const [member, rival] = ["Ann S85", "Di Holt"].map((name) =>
    seat.candidates.find((it) => it.name === name),
  );
  assert.ok(member.vote.mean > 2 * rival.vote.mean && member.win > 0.6);
  assert.ok(rival.vote.p95 - rival.vote.p05 > 0.15);
});

test("a small party that moves to more seats keeps most of its polled vote", () => {
  const candidates = range(50).flatMap((index) => [
    `S${index},Red`,
    `S${index},Blue`,
    ...(index % 5 ? [`S${index},Teal`] : []),
  ]);
  const { parties } = forecastTables({
    "2022.csv": SMALL_PARTY_RESULT,
    "candidates.csv": ["seat,party", ...candidates],
    "polls.csv": makePolls("Red,Blue,Teal", "46,44,10"),
  });
  assert.ok(parties.teal.vote.mean > 0.08, `${parties.teal.vote.mean}`);
});

test("the order of the polls' rows does not decide where a growing party stands", () => {
  const [heading, ...rows] = makePolls("Red,Blue,Teal", "45,43,12");
  const earlier = rows.map((row) => row.replace("-05-", "-01-").replace("45,43,12", "50,48,2"));
  const { seats } = forecastTables({
    "2022.csv": SMALL_PARTY_RESULT,
    "polls.csv": [heading, ...rows, ...earlier],
  });
  assert.ok(seats.every(({ win }) => "teal" in win));
});

test("polls that repeat the last result make no swing where a major party leaves seats to its ally", () => {
  const rows = range(40).map((index) =>
    index < 30 ? `S${index},${4275 + 50 * index},${5725 - 50 * index},` : `S${index},4000,,6000`,
  );
  const { parties } = forecastTables({
    "2022.csv": ["seat,Red,Blue,Teal", ...rows],
    "polls.csv": makePolls("Red,Blue,Teal", "47.5,37.5,15"),
  });
  assert.ok(Math.abs(parties.blue.vote.mean - 0.375) < 0.005, `${parties.blue.vote.mean}`);
  assert.ok(Math.abs(parties.blue.seats.mean - 15) < 2, `${parties.blue.seats.mean}`);
});

test("a few mistyped polls do not make a regional party stand everywhere", () => {
  const rows = range(20).map(
    (index) => `S${index},${index === 0 ? "North" : "South"},3500,3500,${index === 0 ? 3000 : ""}`,
  );
  const polls = range(9).map((index) => `F${index},2026-05-1${index},2000,47,47,${index < 7 ? 2 : 14}`);
  const { seats } = forecastTables({
    "2022.csv": ["seat,region,Red,Blue,Gold", ...rows],
    "polls.csv": ["pollster,date,sample,Red,Blue,Gold", ...polls],
  });
  assert.equal(seats.filter(({ win }) => "gold" in win).length, 1);
});
