// Elections whose polls or counts cover only some of the parties or areas.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createTempDirectory, runCli, runCliJson } from "../support/cli.ts";
import { createElection, prepareNewCommand } from "../support/elections.ts";
import { forecastElection, forecastTables, makePolls, range } from "../support/table-forecast.ts";

const THREE_PARTY_RESULT = [
  "seat,region,Red,Blue,Orange",
  ...range(40).map((index) => `S${index},R${index % 4},${4000 + 25 * index},${4500 - 25 * index},1500`),
];

test("a surge in the only region that is polled may be that region's alone", () => {
  const polls = makePolls("area,Red,Blue,Orange", "R0,24,21,55", 4);
  const { parties, basis } = forecastTables({ "2022.csv": THREE_PARTY_RESULT, "polls.csv": polls });
  // With no swing elsewhere, Orange would have 25%.
  assert.ok(parties.orange.vote.p05 < 0.25 && parties.orange.vote.mean > 0.25);
  assert.ok(parties.orange.majority < 0.6);
  assert.match(basis, /inferred from local ones/);
});

test("polls of three of a party's best seats do not give it the election", () => {
  const polls = [
    "pollster,date,sample,seat,Red,Blue,Orange",
    ...range(3).map((index) => `A,2026-05-20,500,S${index},28,27,45`),
  ];
  const { parties } = forecastTables({ "2022.csv": THREE_PARTY_RESULT, "polls.csv": polls });
  assert.ok(parties.orange.majority < 0.3 && parties.orange.vote.p05 < 0.17);
});

test("polls of every seat set the level if national polls describe another electorate", () => {
  const seats = range(20).map((index) => ({ name: `S${index}`, red: 34.5 + index }));
  const forecastWithNationalShare = (share: number) =>
    forecastTables({
      "2022.csv": [
        "seat,Red,Blue",
        ...seats.map(({ name, red }) => `${name},${100 * red},${10_000 - 100 * red}`),
      ],
      "polls.csv": [
        ...makePolls("seat,Red,Blue", `,${share},${100 - share}`),
        ...seats.map(
          ({ name, red }, index) => `${"ABC"[index % 3]},2026-05-24,1000,${name},${red},${100 - red}`,
        ),
      ],
    });
  const distant = forecastWithNationalShare(51);
  assert.ok(Math.abs(distant.parties.red.vote.mean - 0.44) < 0.01);
  assert.match(distant.basis, /National polls are moved/);
  assert.ok(forecastWithNationalShare(45).parties.red.vote.mean > 0.447);
});

test("polls of the leading parties alone give their levels, and name no other in the finding", () => {
  const election = createElection({
    "2022.csv": [
      "seat,Red,Blue,Green,Teal,Grey,Pink",
      "A,210,140,100,200,180,170",
      "B,190,160,100,200,180,170",
    ],
    "polls.csv": makePolls("Red,Blue,Green", "27,20,13"),
  });
  const { parties } = runCliJson("forecast", election, "--sims", "1024");
  assert.ok(Math.abs(parties.find(({ id }) => id === "red").vote.mean - 0.27) < 0.015);
  assert.match(JSON.stringify(runCliJson("polls", election, "--sims", "1024")), /ahead of Blue/);
});

test("seats with equal totals are not subtotals of a seat and an unopposed one", () => {
  const rows = range(30).flatMap((index) =>
    index % 3 === 1
      ? [`S${index},Blue,0`]
      : [`S${index},Blue,${4001 + index}`, `S${index},Red,${5998 - index}`],
  );
  assert.equal(forecastTables({ "2022.csv": ["seat,party,votes", ...rows] }).seats.length, 30);
});

test("a party that surges in its own two regions stays in them", () => {
  const rows = range(50).flatMap((index) => [
    `S${index},R${Math.floor(index / 5)},Red,4500`,
    `S${index},R${Math.floor(index / 5)},Blue,4300`,
    ...(index < 10 ? [`S${index},R${Math.floor(index / 5)},Teal,1200`] : []),
  ]);
  const { parties, seats } = forecastTables({
    "2022.csv": ["seat,region,party,votes", ...rows],
    "polls.csv": makePolls("Red,Blue,Teal", "46,44,10"),
  });
  assert.equal(seats.filter(({ win }) => "teal" in win).length, 10);
  assert.ok(parties.teal.seats.mean > 5);
});

test("parties that polls drop, while the rest add up, lose their votes", () => {
  const result = ["seat,Red,Blue,Green,Gold,Teal", "A,350,300,180,110,60", "B,310,340,180,110,60"];
  const polls = makePolls("Red,Blue,Green", "33,32,35");
  const { parties, basis } = forecastTables({ "2022.csv": result, "polls.csv": polls });
  assert.match(basis, /polls omit Gold/);
  assert.ok(parties.gold.vote.mean + parties.teal.vote.mean < 0.015);
  assert.ok(Math.abs(parties.red.vote.mean - 0.33) < 0.01);
});

test("a national party that polls omit bears the loss when they leave less, and a regional one does not", () => {
  // Gold has 50% of a tenth of the seats, and Teal 15% of all. The polls leave them 12%, down from 20%.
  const rows = range(50).map((index) =>
    index < 5 ? `S${index},North,1500,1500,500,1500,5000` : `S${index},South,${3900 + index},3600,1000,1500,`,
  );
  const { parties } = forecastTables({
    "2022.csv": ["seat,region,Red,Blue,Green,Teal,Gold", ...rows],
    "polls.csv": makePolls("Red,Blue,Green", "41,37,10"),
  });
  const goldRetained = parties.gold.vote.mean / 0.05;
  const tealRetained = parties.teal.vote.mean / 0.15;
  assert.ok(Math.abs(goldRetained - 1) < 0.05 && tealRetained < 0.55, `${goldRetained} ${tealRetained}`);
  assert.ok(Math.abs(parties.gold.vote.mean + parties.teal.vote.mean - 0.12) < 0.015);
});

test("a small party keeps its vote inside a noisy figure for others", () => {
  const rows = range(50).map((index) => `S${index},${4000 + index},3700,1200,100,1000`);
  // Others vary from month to month about the 11% that they and Teal had together.
  const polls = range(600).map((index) => {
    const date = Temporal.PlainDate.from("2026-05-18").subtract({ days: index });
    const others = 11 + Math.round(4 * Math.sin(index / 8));
    return `F${index % 5},${date.toString()},1500,${51 - others},37,12,${others}`;
  });
  const { parties } = forecastTables({
    "2022.csv": ["seat,Red,Blue,Green,Teal,Others", ...rows],
    "polls.csv": ["pollster,date,sample,Red,Blue,Green,Others", ...polls],
  });
  assert.ok(Math.abs(parties.teal.vote.mean - 0.01) < 0.003, `${parties.teal.vote.mean}`);
});

test("polls that leave a large gap are reported to have undecided voters", () => {
  const result = ["seat,Red,Blue,Green", "A,500,400,100", "B,400,500,100"];
  const getBasis = (shares) =>
    forecastTables({ "2022.csv": result, "polls.csv": makePolls("Red,Blue,Green", shares) }).basis;
  assert.match(getBasis("38,34,8"), /leave 20% unassigned/);
  assert.doesNotMatch(getBasis("47,42,10"), /unassigned/);
});

test("a party that some polls still report is only hidden by those that omit it", () => {
  const { parties } = forecastTables({
    "2022.csv": ["seat,Red,Blue,Green,Gold", "A,400,300,200,101", "B,300,400,200,101"],
    "polls.csv": [...makePolls("Red,Blue,Green,Gold", "39,39,22,"), "G,2026-05-18,2000,35,35,20,10"],
  });
  assert.ok(Math.abs(parties.gold.vote.mean - 0.1) < 0.015, `${parties.gold.vote.mean}`);
});

for (const heading of ["Total votes", "Electorate"]) {
  test(`percentages are weighted by a column of ${heading}, whose round sizes are not subtotals`, () => {
    // Red has 38% in 30 small seats and 64% in 20 large ones, and so 60.6% of all votes.
    const rows = range(50).map((index) =>
      index < 30 ? `S${index},6001,38%,62%` : `S${index},60010,64%,36%`,
    );
    const { parties, seats } = forecastTables({
      "2022.csv": [`seat,${heading},Red,Blue`, ...rows],
      "polls.csv": makePolls("Red,Blue", "60.6,39.4"),
    });
    assert.equal(seats.length, 50);
    assert.ok(Math.abs(parties.red.seats.mean - 20) < 1.5, `${parties.red.seats.mean}`);
  });
}

test("percentages in list districts are weighted by their seats", () => {
  const election = createElection(
    {
      "2022.csv": [
        "seat,weight,Red,Blue,Green",
        "City,40,30%,30%,40%",
        ...range(8).map((index) => `S${index},5,50%,48%,2%`),
      ],
      "polls.csv": makePolls("Red,Blue,Green", "40,39,21"),
    },
    ...["--counting", "party_list", "--allocation", '{"method": "dhondt", "national_threshold": 0.1}'],
  );
  // 40% of the city's 40 seats. With equal weights Green would have 6% of the vote, and miss the threshold.
  assert.ok(Math.abs(forecastElection(election).parties.green.seats.mean - 16) < 1);
  const { parties } = runCliJson("allocate", election, "--votes", join(election, "earlier-2022.csv"));
  assert.equal(parties.find(({ name }) => name === "Green").seats, 16);
});

test("preferences are learned from final pairs that a third party reached", () => {
  // Red and Green give each other 85% of their preferences, so the larger of them beats Blue.
  const rows = range(30).flatMap((index) => {
    const [red, green] = [3800 - 50 * index, 2200 + 50 * index];
    const excluded = Math.min(red, green);
    const getFinal = (votes: number) => (votes === excluded ? "" : votes + 0.85 * excluded);
    return [
      `S${index},Blue,4000,${4000 + 0.15 * excluded}`,
      `S${index},Red,${red + 1},${red === green ? red + 0.85 * excluded : getFinal(red)}`,
      `S${index},Green,${green},${getFinal(green)}`,
    ];
  });
  const { parties } = forecastTables(
    {
      "2022.csv": ["seat,party,votes,final", ...rows],
      "polls.csv": makePolls("Blue,Red,Green", "40,30.75,29.25"),
    },
    ...["--counting", "preferential"],
  );
  // Green won 13 of them and Blue none.
  assert.ok(
    parties.green.seats.mean > 10 && parties.blue.seats.mean < 4,
    JSON.stringify(parties.green.seats),
  );
});

test("a party that is polled only with another has a wider range than if it were polled alone", () => {
  const result = [
    "seat,Red,Green,Blue",
    ...range(30).map((index) => `S${index},${3500 + 30 * index},1200,${5300 - 30 * index}`),
  ];
  const computeWidth = (headings: string, cells: string) => {
    const { vote } = forecastTables({ "2022.csv": result, "polls.csv": makePolls(headings, cells) }).parties
      .green;
    return vote.p95 - vote.p05;
  };
  assert.ok(computeWidth("Red/Green,Blue", "51,49") > computeWidth("Red,Green,Blue", "39,12,49"));
});

test("a few declarations that show one region's surge do not overturn the national polls", () => {
  const election = createElection({
    "2022.csv": THREE_PARTY_RESULT,
    "polls.csv": makePolls("Red,Blue,Orange", "45,40,15"),
  });
  const forecastDeclared = (rows: string[]) => {
    const path = join(createTempDirectory(), "declared.csv");
    writeFileSync(path, ["seat,Red,Blue,Orange", ...rows].join("\n"));
    return forecastElection(election, "--declared", path).parties.orange;
  };
  // Region R0 has ten seats, and Orange is on 50% in those that have declared.
  const surges = [0, 4, 8].map((index) => `S${index},2500,2500,5000`);
  const early = forecastDeclared(surges);
  assert.ok(
    early.majority < 0.05 && early.seats.p05 <= 10 && early.seats.p95 >= 10,
    JSON.stringify(early.seats),
  );
  const usual = [1, 2, 3, 5, 6, 7, 9, 10].map(
    (index) => `S${index},${4000 + 25 * index},${4500 - 25 * index},1500`,
  );
  assert.ok(forecastDeclared([...surges.slice(0, 2), ...usual]).seats.mean > 5);
});

/** Red's support runs from 30.2% to 69.8%, so it wins half of the seats. */
test("polls without a column of others still cap them", () => {
  const { parties } = forecastTables({
    "2022.csv": ["seat,Red,Blue,Green,Others", "A,400,300,80,221", "B,300,400,80,221"],
    "polls.csv": makePolls("Red,Blue,Green", "42,41,8"),
  });
  assert.ok(Math.abs(parties.others.vote.mean - 0.09) < 0.02, `${parties.others.vote.mean}`);
});

test("whole percentages that add up to 99 are weighted like those that add up to 100", () => {
  const forecastRed = (green: number) =>
    forecastTables(
      {
        "2022.csv": [
          "seat,weight,Red,Blue,Green",
          `City,40,60,30,${green}`,
          ...range(10).map((index) => `S${index},2,30,60,10`),
        ],
        "polls.csv": makePolls("Red,Blue,Green", "50,40,10"),
      },
      ...["--counting", "party_list"],
    ).parties.red.seats.mean;
  assert.ok(Math.abs(forecastRed(9) - forecastRed(10)) < 1);
});

test("a new national party takes nothing from a region that has its own parties", () => {
  const rows = range(40).map((index) =>
    index < 3 ? `S${index},Isle,,,5500,4500` : `S${index},Main,${4700 + 20 * index},4900,,`,
  );
  const { parties } = forecastTables({
    "2022.csv": ["seat,region,Red,Blue,Crown,Folk", ...rows],
    "polls.csv": makePolls("Red,Blue,Nova,Others", "46,46,6,2"),
  });
  assert.ok(parties.crown.seats.mean + parties.folk.seats.mean > 2.95);
});

test("an unpolled party of one seat keeps its share there, however large the chamber", () => {
  const rows = range(600).map((index) =>
    index === 0 ? "Isle,5000,2000,3000" : `S${index},${4700 + index},5000,`,
  );
  const election = createElection({
    "2022.csv": ["seat,Red,Blue,Local", ...rows],
    "polls.csv": makePolls("Red,Blue", "50,50"),
  });
  assert.ok(forecastElection(election).seats[0].win.red > 0.7);
});

test("without earlier preferences, two-party polls set the flows, and otherwise the range is wide", () => {
  const result = [
    "seat,Red,Blue,Green",
    ...range(20).map((index) => `S${index},${3800 + 20 * index},3800,2000`),
  ];
  const forecastTwoParty = (headings: string, cells: string) =>
    forecastTables(
      { "2022.csv": result, "polls.csv": makePolls(headings, cells) },
      "--counting",
      "preferential",
    ).two_party;
  const published = forecastTwoParty("Red,Blue,Green,two_party", "40,40,20,56");
  const assumed = forecastTwoParty("Red,Blue,Green", "40,40,20");
  assert.ok(Math.abs(published.mean - 0.56) < 0.015, `${published.mean}`);
  // Green's preferences could as well divide 80 to 20 either way, which is 6 points of the two-party vote.
  assert.ok(assumed.p05 < 0.44 && assumed.p95 > 0.56, JSON.stringify(assumed));
});

test("a column of polls that replaces two lists' own columns is queried, and can join them", () => {
  const tables = {
    "2022.csv": ["Party,Votes,Seats", "Red,50000,50", "Blue,30000,30", "Teal,20000,20"],
    "polls.csv": ["pollster,date,Red,Blue,Teal,Blue+Teal", "A,2026-01-01,50,30,20,", "A,2026-05-20,45,,,55"],
  };
  const { stdout, stderr } = runCli(...prepareNewCommand(tables, "--counting", "party_list"));
  assert.match(stdout + stderr, /Blue and Teal are polled together, but taken to stand separately/);
  const { parties } = forecastTables(tables, "--counting", "party_list", "--party", "Teal=Blue");
  assert.deepEqual(Object.keys(parties).sort(), ["blue", "red"]);
  assert.ok(parties.blue.vote.mean > 0.52, `${parties.blue.vote.mean}`);
});

test("a result by province, with each list's seats, is not taken for a forecast of totals", () => {
  const rows = ["North,Red,6000,3", "North,Blue,4000,2", "South,Red,3000,1", "South,Blue,7000,3"];
  const result = ["Province,Party,Votes,Seats", ...rows];
  assert.equal(forecastTables({ "2022.csv": result }, "--counting", "party_list").seats.length, 2);
});

const listSeatPolls = (seat: string, headings: string, cells: string) =>
  makePolls(`seat,${headings}`, `${seat},${cells}`);
const findSeat = (forecast, name: string) => forecast.seats.find((seat) => seat.name === name);

test("polls of one district move it when there are two ballots", () => {
  const forecast = forecastTables(
    {
      "2022.csv": ["seat,Red,Blue", ...range(12).map((index) => `S${index},${6000 - 150 * index},4000`)],
      "list-2022.csv": ["party,votes", "Red,60000", "Blue,50000"],
      "polls.csv": listSeatPolls("S0", "Red,Blue", "42,58"),
    },
    ...["--counting", "mixed_member", "--allocation", '{"seats": 24}'],
  );
  assert.equal(findSeat(forecast, "S0").favourite, "blue");
});

test("polls of one seat move it in a region with its own parties", () => {
  const forecast = forecastTables({
    "2022.csv": [
      "seat,region,Red,Blue,Fern,Gold",
      ...range(30).map((index) => `S${index},Main,${4000 + 70 * index},5000,,`),
      ...range(10).map((index) => `N${index},North,,,${6200 - 100 * index},3800`),
    ],
    "polls.csv": makePolls("Red,Blue", "50,50"),
    "seat-polls.csv": listSeatPolls("N0", "Fern,Gold", "45,55"),
  });
  assert.equal(findSeat(forecast, "N0").favourite, "gold");
});

test("a region's two-party polls move it", () => {
  const result = [
    "seat,region,Red,Blue,Green,two_party",
    ...range(24).map(
      (index) =>
        `S${index},${["East", "West", "North"][index % 3]},${4000 + 40 * index},4500,1000,${(49 + 0.4 * index).toFixed(1)}`,
    ),
  ];
  const getEasternShare = (twoParty: number) =>
    forecastTables(
      {
        "2022.csv": result,
        "polls.csv": makePolls("Red,Blue,Green", "45,45,10"),
        "east-polls.csv": makePolls("area,two_party", `East,${twoParty}`),
      },
      ...["--counting", "preferential"],
    ).regions.east.red;
  const gap = Math.abs(getEasternShare(60) - getEasternShare(45));
  assert.ok(gap > 0.01, `${gap}`);
});
