// Elections whose tables lack what the built-in ones have: national polls, contests in every seat, or transfers.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertInputError, runCli, runCliJson } from "../support/cli.ts";
import { createElection } from "../support/elections.ts";

const OPTIONS = ["--sims", "4096", "--threads", "1"];
const forecast = (election, ...options) => runCliJson("forecast", election, ...OPTIONS, ...options);
const getVote = (reply, id) => reply.parties.find((party) => party.id === id).vote.mean;
const assertWithin = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) < tolerance, `${actual} is not within ${tolerance} of ${expected}`);

/** Red's percentage in each of 20 seats, whose mean is 50. */
const RED_SHARES = Array.from({ length: 20 }, (_, index) => 40.5 + index);
const LAST_RESULT = [
  "seat,region,Red,Blue",
  ...RED_SHARES.map((red, i) => `S${i},R${i % 4},${100 * red},${100 * (100 - red)}`),
];

test("seat polls that all show one swing set the national vote, unless national polls do", () => {
  const heading = "pollster,end,seat,sample,Red,Blue";
  const seatPolls = RED_SHARES.slice(5, 15).map(
    (red, i) => `Acme,2026-05-29,S${i + 5},1000,${red - 6},${106 - red}`,
  );
  const nationalPolls = ["Bolt", "Cask", "Dyne"].map((firm) => `${firm},2026-05-28,,1000,50,50`);
  const forecastWith = (rows) =>
    forecast(createElection({ "2022.csv": LAST_RESULT, "polls.csv": [heading, ...rows] }));
  const alone = forecastWith(seatPolls);
  assertWithin(getVote(alone, "red"), 0.44, 0.01);
  assert.match(alone.basis, /from 10 polls\. The latest ended on 29 May 2026/);
  assertWithin(getVote(forecastWith([...seatPolls, "Bolt,2025-09-01,,1000,50,50"]), "red"), 0.44, 0.015);
  assertWithin(getVote(forecastWith([...seatPolls, ...nationalPolls]), "red"), 0.5, 0.005);
  assert.match(forecastWith(seatPolls.slice(0, 1)).basis, /from past results alone/);
});

test("regional polls alone set the national vote", () => {
  const polls = [
    "pollster,end,region,sample,Red,Blue",
    ...[0, 1, 2].map((i) => `Acme,2026-05-29,R${i},1500,${56.5 + i},${43.5 - i}`),
  ];
  assertWithin(
    getVote(forecast(createElection({ "2022.csv": LAST_RESULT, "polls.csv": polls })), "red"),
    0.58,
    0.015,
  );
});

test("an unopposed seat leaves the other seats' chances alone", () => {
  const forecastWith = (rows, shares) =>
    forecast(
      createElection({
        "2022.csv": [...LAST_RESULT, ...rows],
        ...(rows.length > 0 && { "candidates.csv": ["seat,party,incumbent", "Heath,Blue,yes"] }),
        "polls.csv": ["pollster,end,sample,Red,Blue", `Acme,2026-05-29,1000,${shares}`],
      }),
    );
  const without = forecastWith([], "48,52");
  // Polls include the unopposed seat, where Red would have had about 39%.
  const withUnopposed = forecastWith(["Heath,R0,,Unopposed"], "47.57,52.43");
  assert.equal(withUnopposed.seats.at(-1).win.blue, 1);
  assertWithin(withUnopposed.seats[11].win.blue, without.seats[11].win.blue, 0.03);
});

test("without a table of candidates, a seat that was unopposed may be contested", () => {
  for (const row of ["Heath,R0,,Unopposed,", "Heath,R0,,9000,200"]) {
    const { seats } = forecast(
      createElection({
        "2022.csv": [`${LAST_RESULT[0]},Write-ins`, ...LAST_RESULT.slice(1).map((it) => `${it},`), row],
        "polls.csv": ["pollster,end,sample,Red,Blue", "Acme,2026-05-29,1000,50,50"],
      }),
    );
    const { blue, red } = seats.at(-1).win;
    assert.ok(blue > 0.85 && red > 0.001, `${blue}, ${red}`);
  }
});

test("a party that stands in two of three regions gets about the share that their polls give it", () => {
  const rows = [
    "North,5000,5000,,",
    "North,5000,5000,,",
    "North,5000,5000,,",
    "South,,,6000,4000",
    "City,,,6000,4000",
  ];
  const { regions } = forecast(
    createElection({
      "2022.csv": ["seat,region,Red,Blue,Teal,Gold", ...rows.map((row, i) => `S${i},${row}`)],
      "polls.csv": [
        "pollster,end,area,sample,Red,Blue,Teal,Gold",
        "Acme,2026-05-29,North,2000,50,50,,",
        "Acme,2026-05-29,South,2000,,,70,30",
        "Acme,2026-05-29,City,2000,,,70,30",
      ],
    }),
  );
  assertWithin(regions.south.teal, 0.69, 0.015);
});

test("a new party's first appearance in the polls is not momentum", () => {
  const polls = Array.from(
    { length: 12 },
    (_, i) =>
      `Firm ${i % 3},2026-05-${String(8 + 2 * i).padStart(2, "0")},1000,${i < 8 ? "50,50," : "38,37,25"}`,
  );
  const election = createElection({
    "2022.csv": LAST_RESULT,
    "polls.csv": ["pollster,end,sample,Red,Blue,Purple", ...polls],
  });
  assertWithin(getVote(forecast(election), "purple"), 0.25, 0.01);
});

test("preference flows are learned from two-candidate counts, or else said to be assumed", () => {
  // The Greens' preferences go 80:20 to Red, and Teal's 30:70.
  const seats = Array.from({ length: 60 }, (_, i) => {
    const [green, teal] = [500 + 230 * (i % 7), 400 + 300 * (i % 5)];
    const red = (10_000 - green - teal) * (0.45 + 0.001 * i + 0.03);
    return {
      name: `S${i}`,
      green,
      teal,
      red: Math.round(red),
      blue: 10_000 - green - teal - Math.round(red),
    };
  });
  const createWith = (hasFinal) => {
    const rows = seats.flatMap(({ name, red, blue, green, teal }) => {
      const final = Math.round(red + 0.8 * green + 0.3 * teal);
      return [
        ["Red", red, final],
        ["Blue", blue, 10_000 - final],
        ["Green", green, ""],
        ["Teal", teal, ""],
      ].map((cells) => [name, ...cells.slice(0, hasFinal ? 3 : 2)].join());
    });
    return createElection(
      { "2022.csv": [`seat,party,votes${hasFinal ? ",final" : ""}`, ...rows] },
      "--counting",
      "preferential",
    );
  };
  const election = createWith(true);
  const getTwoParty = (green, teal) =>
    forecast(election, ...["red=38", `green=${green}`, `teal=${teal}`].flatMap((vote) => ["--vote", vote]))
      .two_party.mean;
  // The model passes some of each minor party's votes through the other, which narrows the gap.
  assertWithin(getTwoParty(18, 8) - getTwoParty(8, 18), 0.1 * (0.8 - 0.3), 0.02);
  assert.doesNotMatch(forecast(election).basis, /assumed/);
  assert.match(forecast(createWith(false)).basis, /preferences are assumed to divide alike/);
});

test("the report says when a set vote is shared with a party that polls count within it", () => {
  const election = createElection({
    "2022.csv": ["seat,Red,Pink,Blue", "A,5000,,4000", "B,,4500,4600", "C,5200,,4100"],
    "polls.csv": ["pollster,end,Red+Pink,Blue", "Acme,2026-05-29,52,48"],
  });
  assert.match(
    runCli("forecast", election, "--vote", "red=45", ...OPTIONS).stdout,
    /45\.0% is for Red and Pink together/,
  );
  assert.doesNotMatch(runCli("forecast", election, "--vote", "blue=45", ...OPTIONS).stdout, /together/);
});

const NATIONAL_POLLS = ["pollster,end,sample,Red,Blue", "Acme,2026-05-29,1000,50,50"];
/** Red and Blue in every seat but `unopposed`, and then `extra`. */
const listCandidates = (extra, unopposed = -1) => [
  "seat,party,candidate,incumbent",
  ...RED_SHARES.flatMap((_, i) =>
    (i === unopposed ? ["Blue"] : ["Red", "Blue"]).map((party) => `S${i},${party},,`),
  ),
  ...extra,
];
const getCandidate = (election, seat, party) =>
  forecast(election, "--seat", seat).candidates.find((candidate) => candidate.party === party);

test("a seat that has become unopposed adds to its party's seats, and takes none from it elsewhere", () => {
  const [contested, unopposed] = [undefined, 19].map((index) =>
    forecast(
      createElection({
        "2022.csv": LAST_RESULT,
        "polls.csv": NATIONAL_POLLS,
        "candidates.csv": listCandidates([], index),
      }),
    ),
  );
  assert.equal(unopposed.seats[19].win.blue, 1);
  assertWithin(unopposed.seats[9].win.blue, contested.seats[9].win.blue, 0.03);
});

test("the polled others are not all given to the only independent", () => {
  const election = createElection({
    "2022.csv": LAST_RESULT.map(
      (row, index) => `${row},${index === 0 ? "Independent" : index === 1 ? 100 : ""}`,
    ),
    "polls.csv": ["pollster,end,sample,Red,Blue,Others", "Acme,2026-05-29,1000,48,48,4"],
    "candidates.csv": listCandidates(["S5,Independent,Ann Tarn,"]),
  });
  const { vote, win } = getCandidate(election, "S5", "independent");
  assert.ok(vote.mean < 0.1 && win < 0.05, `${vote.mean} of the vote and a chance of ${win}`);
  assert.match(forecast(election).basis, /The vote for Others is cut from/);
});

test("a sitting independent's range does not carry the national error of all independents", () => {
  const election = createElection({
    "2022.csv": LAST_RESULT.map(
      (row, index) => `${row},${index === 0 ? "Independent" : index === 1 ? 9000 : ""}`,
    ),
    "polls.csv": NATIONAL_POLLS,
  });
  const { vote } = getCandidate(election, "S0", "independent");
  assert.ok(vote.p05 > 0.2 && vote.p95 < 0.8, `${vote.p05} to ${vote.p95}`);
});

test("a party that only local polls report stands where they were taken", () => {
  const createWith = (column, areas) =>
    createElection({
      "2022.csv": LAST_RESULT,
      "polls.csv": [
        `pollster,end,sample,${column},Red,Blue,Purple`,
        ...areas.map((area, i) => `Firm ${i},2026-05-29,1000,${area},30,25,45`),
      ],
    });
  assertWithin(getVote(forecast(createWith("region", ["R0", "R1", "R2", "R3"])), "purple"), 0.45, 0.02);
  const election = createWith("seat", ["S9", "S9", "S9"]);
  assert.ok(getCandidate(election, "S9", "purple").vote.mean > 0.25);
  assert.equal(getCandidate(election, "S8", "purple"), undefined);
});

test("the polls of an election's only seat are its national polls", () => {
  const election = createElection({
    "2022.csv": ["seat,Red,Blue", "Mayor,6000,4000"],
    "polls.csv": ["pollster,end,sample,seat,Red,Blue", "Acme,2026-05-29,1000,Mayor,45,55"],
  });
  assertWithin(getVote(forecast(election), "blue"), 0.55, 0.015);
});

test("a large party that complete polls omit has no vote, unless they offer only two others", () => {
  const forecastWith = (...polls) =>
    forecast(
      createElection({
        "2022.csv": ["seat,Red,Blue,Green,Gold", "A,4000,3000,2000,1000", "B,3000,4000,1000,2000"],
        "polls.csv": polls,
      }),
    );
  assert.ok(getVote(forecastWith("pollster,end,Blue,Green,Gold", "Acme,2026-05-29,50,30,20"), "red") < 0.02);
  const forced = forecastWith("pollster,end,Blue,Green", "Acme,2026-05-29,70,30");
  assertWithin(getVote(forced, "red"), 0.35, 0.03);
  assert.match(forced.basis, /The latest polls do not report Red/);
});

test("an area's polls move the nation only by their change from its known gap, and one seat's not at all", () => {
  const forecastWith = (rows) =>
    getVote(
      forecast(
        createElection({
          "2022.csv": LAST_RESULT,
          "polls.csv": ["pollster,end,sample,area,seat,Red,Blue", ...rows],
        }),
      ),
      "red",
    );
  const national = ["Acme", "Bolt", "Cask"].map((firm) => `${firm},2026-04-10,1000,,,50,50`);
  const makeRegional = (dates) =>
    dates.flatMap((date) => ["R0", "R1"].map((region) => `Dyne,${date},1000,${region},,41,59`));
  const expected = forecastWith(national);
  assert.ok(forecastWith([...national, ...makeRegional(["2026-05-29"])]) < expected - 0.04);
  assertWithin(
    forecastWith([...national, ...makeRegional(["2026-04-01", "2026-04-08", "2026-04-15", "2026-05-29"])]),
    expected,
    0.015,
  );
  assertWithin(forecastWith([...national, "Dyne,2026-05-29,1000,,S9,35,65"]), expected, 0.002);
});

test("polls of the two-party vote alone narrow it about as much as polls of first preferences", () => {
  const last = LAST_RESULT.map((row, index) => `${row},${index === 0 ? "Green" : 2000}`);
  const getRangeWidth = (heading, figures) => {
    const polls = Array.from({ length: 12 }, (_, i) => `Firm ${i % 4},2026-05-${18 + i},1500,${figures}`);
    const tables = { "2022.csv": last, "polls.csv": [`pollster,end,sample,${heading}`, ...polls] };
    const { two_party } = forecast(createElection(tables, "--counting", "preferential"));
    return two_party.p95 - two_party.p05;
  };
  assertWithin(getRangeWidth("two_party", "50") / getRangeWidth("Red,Blue,Green", "42,42,16"), 1, 0.3);
});

test("with two ballots, a party with no list keeps its district, and a list with no candidates gets none", () => {
  const election = createElection(
    {
      "2022.csv": LAST_RESULT.map(
        (row, index) => `${row},${index === 0 ? "Local" : index === 1 ? 8000 : ""}`,
      ),
      "lists-2022.csv": ["region,Red,Blue,Gold", ...[0, 1, 2, 3].map((i) => `R${i},23000,23000,4000`)],
      "polls.csv": ["pollster,end,sample,Red,Blue,Gold", "Acme,2026-05-29,1000,46,46,8"],
    },
    ...["--counting", "mixed_member", "--allocation", '{"seats":40}'],
  );
  const { seats } = forecast(election);
  assert.ok(seats[0].win.local > 0.5, `${seats[0].win.local}`);
  assert.equal(seats[5].win.gold, undefined);
});

test("a party that is pinned in every part of a seat wins that seat", () => {
  const election = createElection({
    "seats.csv": ["seat,parent", "State,", "North,State", "South,State"],
    "2022.csv": ["seat,Red,Blue", "State,11000,9000", "North,6000,4000", "South,5000,5000"],
  });
  const pins = ["--given", "North=blue", "--given", "South=blue"];
  assert.equal(forecast(election, ...pins).seats[0].win.blue, 1);
  assertInputError(["forecast", election, ...pins, "--given", "State=red"], /wins every part of State/);
});

const LEVEL_POLLS = [
  "pollster,end,area,sample,Red,Blue",
  ...["Acme", "Bolt", "Cask"].map((firm) => `${firm},2026-05-20,,1000,50,50`),
];
const forecastAreaPolls = (area: string, red: number, firms: string[]) =>
  forecast(
    createElection({
      "2022.csv": LAST_RESULT,
      "polls.csv": [
        ...LEVEL_POLLS,
        ...firms.map((firm) => `${firm},2026-05-29,${area},1000,${red},${100 - red}`),
      ],
    }),
  );

test("a poll that lists every region is a national poll", () => {
  const firms = ["Acme", "Bolt"];
  assert.deepEqual(
    forecastAreaPolls("R0|R1|R2|R3", 42, firms).parties,
    forecastAreaPolls("", 42, firms).parties,
  );
});

test("several firms that agree move a region more than one poll that is twice as far out", () => {
  // Red had 48.5% in R0, and in its seat S8.
  const getRedChance = (reply) => reply.seats[8].win.red;
  const several = getRedChance(forecastAreaPolls("R0", 57, ["Acme", "Bolt", "Cask", "Dyne", "Echo", "Fig"]));
  const lone = getRedChance(forecastAreaPolls("R0", 65.5, ["Acme"]));
  assert.ok(several > lone && lone > getRedChance(forecastAreaPolls("R0", 0, [])), `${several}, ${lone}`);
});

test("a seat poll's two-party figure counts beside its first preferences", () => {
  // Blue has more first preferences, and so is the first bloc.
  const result = [
    "seat,Red,Blue,Green,two_party",
    ...RED_SHARES.map((red, i) => `S${i},${100 * red - 1200},${100 * (100 - red) - 800},2000,${100 - red}`),
  ];
  const [low, high] = [46, 54].map((twoParty) => {
    const polls = [
      "pollster,end,seat,sample,Red,Blue,Green,two_party",
      ...["Acme", "Bolt", "Cask"].flatMap((firm) => [
        `${firm},2026-05-29,,1000,38,42,20,50`,
        `${firm},2026-05-29,S10,1000,38,42,20,${twoParty}`,
      ]),
    ];
    return forecast(createElection({ "2022.csv": result, "polls.csv": polls }, "--counting", "preferential"))
      .seats[10].win.blue;
  });
  assert.ok(low < 0.4 && high > 0.6, `${low}, ${high}`);
});

test("a poll of the whole country leaves out a party's vote in an unpolled region", () => {
  // Gold has 10% in three regions and 50% in R3, and so 20% of the country.
  const result = [
    "seat,region,Red,Blue,Gold",
    ...RED_SHARES.map((_, i) => `S${i},R${i % 4},${i % 4 === 3 ? "2500,2500,5000" : "4600,4400,1000"}`),
  ];
  const polls = [
    "pollster,end,area,sample,Red,Blue,Gold",
    ...["Acme", "Bolt", "Cask"].map((firm) => `${firm},2026-05-29,country,2000,40.75,39.25,20`),
  ];
  const election = createElection({ "2022.csv": result, "polls.csv": polls });
  const path = join(election, "election.json");
  const manifest = JSON.parse(readFileSync(path, "utf8"));
  manifest.regions.find(({ name }) => name === "R3").polled = false;
  writeFileSync(path, JSON.stringify(manifest));
  assertWithin(getVote(forecast(election), "gold"), 0.1, 0.015);
});
