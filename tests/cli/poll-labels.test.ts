// How the headings of a new election's polls are matched to its parties.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runCli, runCliJson } from "../support/cli.ts";
import { createElection, prepareNewCommand } from "../support/elections.ts";

function assertRefused(args: string[], message: RegExp) {
  const { status, stdout, stderr } = runCli(...args);
  assert.equal(status, 2);
  assert.match(stdout + stderr, message);
}

test("a column that begins another party's name is not added to that party's own column", () => {
  const election = createElection({
    "2022.csv": ["seat,Red,Blue,Fern League", "A,500,400,100", "B,400,500,100"],
    "polls.csv": ["pollster,end,sample,Red,Blue,Fern League,Fern", "Acme,2026-05-29,5000,42,42,10,6"],
  });
  const [{ shares }] = runCliJson("polls", election).polls;
  assert.deepEqual(
    [shares["fern-league"], shares.fern].map((share) => share.toFixed(2)),
    ["0.10", "0.06"],
  );
});

test("a poll's letter for a small party is queried, and not added beside it", () => {
  const tables = {
    "2022.csv": ["seat,Red,Blue,Venstre", "A,500,460,40", "B,460,500,40"],
    "polls.csv": ["pollster,end,sample,Red,Blue,V", "Acme,2026-05-29,5000,48,47,5"],
  };
  assertRefused(prepareNewCommand(tables), /is "V" another name for Venstre/);
});

test("a poll's column may join two parties with a slash, a hyphen or a word", () => {
  const [expected, ...others] = ["Blue/Teal", "Blue-Teal", "Blue and Teal"].map((heading) => {
    const election = createElection({
      "2022.csv": ["seat,Red,Blue,Teal,Gold", "A,400,250,150,200", "B,300,350,150,200"],
      "polls.csv": [`pollster,end,sample,Red,${heading},Gold`, "Acme,2026-05-29,5000,40,40,20"],
    });
    return runCliJson("forecast", election, "--sims", "512").parties;
  });
  for (const parties of others) assert.deepEqual(parties, expected);
});

test("a lead or a total beside its parties' own columns adds nothing to them", () => {
  const readShares = (headings: string, figures: string) => {
    const election = createElection({
      "2022.csv": ["seat,Red,Blue,Teal,Gold", "A,500,400,50,50", "B,400,500,50,50"],
      "polls.csv": [`pollster,end,sample,Red,Blue,${headings}`, `Acme,2026-05-29,5000,48,43,${figures}`],
    });
    return Object.entries(runCliJson("polls", election).polls[0].shares).map(([id, share]) => [
      id,
      Number(share).toFixed(4),
    ]);
  };
  const expected = readShares("Teal,Gold", "3,4");
  assert.deepEqual(readShares("Teal,Gold,Red-Blue", "3,4,5"), expected);
  assert.deepEqual(readShares("Teal,Gold,Teal/Gold,Red+Teal", "3,4,7,51"), expected);
  assert.deepEqual(readShares("Teal/Gold,Gold", "7,4"), expected);
});

/** Each poll's shares in whole percentages by party id, oldest first. */
function readPollShares(tables: Record<string, string[]>, ...options: string[]) {
  return runCliJson("polls", createElection(tables, ...options)).polls.map(({ shares }) =>
    Object.fromEntries(Object.entries<number>(shares).map(([id, share]) => [id, Math.round(100 * share)])),
  );
}

test("a joint column that replaces its parties' own is divided by their last result", () => {
  for (const heading of ["Blue+Teal", "Blue-Teal"]) {
    const polls = readPollShares({
      "2022.csv": ["seat,Red,Blue,Teal", "A,600,300,100", "B,600,300,100"],
      "polls.csv": [
        `pollster,end,Red,Blue,Teal,${heading}`,
        "Acme,2026-03-01,55,33,12,",
        "Acme,2026-05-29,52,,,48",
      ],
    });
    assert.deepEqual(polls[1], { red: 52, blue: 36, teal: 12 }, heading);
  }
});

test("long polls are polls under party lists too, and a row for the lead is no party", () => {
  const rows = ["Red,55", "Blue,45", "Lead,10"].map((row) => `Acme,2026-05-29,1000,${row}`);
  const tables = {
    "2022.csv": ["district,seats,Red,Blue", "North,5,600,400", "South,10,300,700"],
    "surveys.csv": ["pollster,end_date,sample_size,party,pct", ...rows],
  };
  assert.deepEqual(readPollShares(tables, "--counting", "party_list"), [{ red: 55, blue: 45 }]);
});

test("polls of the constituency vote are known by their name, and yield to the same survey's list vote", () => {
  const polls = readPollShares(
    {
      "2022.csv": ["seat,Red,Blue", "A,700,300", "B,500,500"],
      "list-2022.csv": ["party,votes", "Red,1000", "Blue,1000"],
      "constituency-polls.csv": ["pollster,end,Red,Blue", "Acme,2026-05-01,60,40", "Acme,2026-05-29,65,35"],
      "list-polls.csv": ["pollster,end,Red,Blue", "Acme,2026-05-29,52,48"],
    },
    ...["--counting", "mixed_member", "--allocation", '{"seats": 10}'],
  );
  assert.deepEqual(polls, [
    { red: 50, blue: 50 },
    { red: 52, blue: 48 },
  ]);
});

test("a long gap between polls stays within the year that heads them", () => {
  const election = createElection({
    "2022.csv": ["seat,Red,Blue", "A,600,400", "B,400,600"],
    "polls.csv": [
      "pollster,dates,Red,Blue",
      "2025",
      "Acme,10 Oct,50,50",
      "Acme,4 Mar,51,49",
      "2024",
      "Acme,9 Dec,52,48",
      "Acme,9 Feb,53,47",
    ],
  });
  assert.deepEqual(
    runCliJson("polls", election).polls.map(({ end }) => end),
    ["2024-02-09", "2024-12-09", "2025-03-04", "2025-10-10"],
  );
});

test("polls may give only the letters that the result puts beside its parties' names", () => {
  for (const parties of ["A. Red,Å. Blue", "Red (A),Blue (Å)"]) {
    const [shares] = readPollShares({
      "2022.csv": [`seat,${parties}`, "North,600,400", "South,400,600"],
      "polls.csv": ["pollster,end,Å,A,Others", "Acme,2026-05-29,44,55,1"],
    });
    assert.deepEqual(Object.values(shares).toSorted(), [44, 55], parties);
  }
});

test("parties' names are read beneath a merged heading", () => {
  const polls = readPollShares(
    {
      "2022.csv": ["seat,Red,Blue,Green", "A,500,400,100", "B,400,500,100"],
      "polls.csv": [
        "Date,Firm,Primary vote,,,2PP vote,",
        ",,Red,Blue,Green,Red,Blue",
        "2026-05-29,Acme,45,43,12,53,47",
        "2026-05-30,Acme,44,44,12,52,48",
      ],
    },
    "--counting",
    "preferential",
  );
  assert.deepEqual(polls[0], { red: 45, blue: 43, green: 12 });
});

test("a party's column with a plus is rejected until its allies are named", () => {
  const tables = {
    "2022.csv": ["seat,Red,Blue,Teal", "A,500,400,100", "B,400,500,100"],
    "polls.csv": ["pollster,end,Red,Blue+", "Acme,2026-05-29,45,55"],
  };
  assert.match(runCli(...prepareNewCommand(tables)).stderr, /is for Blue and its allies/);
  assert.deepEqual(readPollShares(tables, "--party", "Blue+=Blue/Teal"), [{ red: 45, blue: 55 }]);
});

test("a small party's column that holds an absent major party's vote is queried", () => {
  const tables = {
    "2022.csv": ["seat,Red,Blue,Teal", "A,500,400,100", "B,500,400,100"],
    "polls.csv": ["pollster,end,Red,Teal", "Acme,2026-05-29,52,48"],
  };
  const args = prepareNewCommand(tables);
  assert.match(
    runCli(...args).stderr,
    /the polls lack Blue\. Is it for an alliance\?.*polls\.csv:Teal=Blue\/Teal/,
  );
  runCliJson(...args, "--party", `${args[3]}:Teal=Teal/Blue`);
  const { parties } = runCliJson("forecast", args[1], "--sims", "512");
  assert.ok(Math.abs(parties.find(({ id }) => id === "blue").vote.mean - 0.39) < 0.03);
});

test("polls that leave no room for a sister party are queried, and its bloc then includes it", () => {
  const tables = {
    "2022.csv": ["seat,Red,Blue,Teal", "A,550,450,", "B,450,550,", "C,550,450,", "D,450,550,", "E,500,,501"],
    "polls.csv": ["pollster,end,Red,Blue", "Acme,2026-05-29,50,50"],
  };
  const args = prepareNewCommand(tables, "--counting", "preferential");
  assert.match(runCli(...args).stderr, /the polls lack Teal/);
  runCliJson(...args, "--party", `${args[3]}:Blue=Blue/Teal`);
  const { blocs } = runCliJson("forecast", args[1], "--sims", "512");
  assert.deepEqual(
    blocs.map(({ id }) => id),
    ["red", "blue-teal"],
  );
});

test("a lead in rows of its own, and a party of long ago, add nothing to the polls", () => {
  const polls = readPollShares({
    "2022.csv": ["seat,Red,Blue", "A,600,400", "B,400,600"],
    "polls.csv": [
      "pollster,end,Red,Blue,Red-Blue,Fern",
      "Acme,2019-05-01,50,45,,5",
      "Acme,2026-05-01,,,10,",
      "Acme,2026-05-29,55,45,,",
    ],
  });
  assert.deepEqual(polls.at(-1), { red: 55, blue: 45 });
  assert.ok(polls.every((shares) => shares.red >= 50 && !("fern" in shares)) && polls.length <= 2);
});

test("one poll out of order at the new year moves no other", () => {
  const rows = ["1 Nov", "15 Dec", "3 Jan", "29 Dec", "10 Feb"].map((day, index) => `F${index},${day},50,50`);
  const tables = {
    "2022.csv": ["seat,Red,Blue", "A,600,400", "B,400,600"],
    "polls.csv": ["pollster,dates,Red,Blue", ...rows],
  };
  assert.deepEqual(
    runCliJson("polls", createElection(tables, "--year", "2025")).polls.map(({ end }) => end),
    ["2025-11-01", "2025-12-15", "2025-12-29", "2026-01-03", "2026-02-10"],
  );
});

test("a party's name outranks another party's id", () => {
  const election = createElection({ "2022.csv": ["seat,Red,Green", "A,500,400", "B,400,500"] });
  const path = join(election, "election.json");
  const manifest = JSON.parse(readFileSync(path, "utf8"));
  Object.assign(
    manifest.parties.find(({ id }) => id === "green"),
    { name: "Moss" },
  );
  Object.assign(
    manifest.parties.find(({ id }) => id === "red"),
    { name: "Green" },
  );
  manifest.tables.push({ kind: "polls", file: "polls.csv" });
  writeFileSync(path, JSON.stringify(manifest));
  writeFileSync(join(election, "polls.csv"), "pollster,end,sample,Green,Moss\nAcme,2026-05-29,5000,60,40\n");
  const [{ shares }] = runCliJson("polls", election).polls;
  assert.deepEqual([shares.red.toFixed(2), shares.green.toFixed(2)], ["0.60", "0.40"]);
});

test("a poll's label may omit a territory's initials, and O is the others", () => {
  const election = createElection({
    "2022.csv": ["seat,Red,Blue,Reform UK,Others", "A,5000,4600,100,300", "B,4600,5000,100,300"],
    "polls.csv": ["pollster,end,sample,Red,Blue,Reform,O,Lead", "Acme,2026-05-29,5000,40,30,27,3,10"],
  });
  const [{ shares }] = runCliJson("polls", election).polls;
  assert.deepEqual(Object.keys(shares).sort(), ["blue", "red", "reform-uk"]);
  assert.equal(shares["reform-uk"].toFixed(2), "0.27");
});

test("a poll's label that is a part of an unpolled party's name is queried", () => {
  const tables = {
    "2022.csv": ["seat,Red,Blue,Social Liberal", "A,5000,4600,100", "B,4600,5000,100"],
    "polls.csv": ["pollster,end,sample,Red,Blue,Liberal", "Acme,2026-05-29,5000,40,35,25"],
  };
  assertRefused(prepareNewCommand(tables), /is "Liberal" another name for Social Liberal/);
});

test("polls that are numbers of seats are refused as such", () => {
  const tables = {
    "2022.csv": ["seat,weight,Red,Blue,Teal", "Nation,150,5000,4000,1000"],
    "polls.csv": ["pollster,end,sample,Red,Blue,Teal", "Acme,2026-05-29,5000,70,60,20"],
  };
  assertRefused(prepareNewCommand(tables, "--counting", "party_list"), /numbers of seats, out of 150/);
});
