// Forecasts given real results that are partly counted.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sendRequest } from "../../web/engine/engine.ts";
import { skipUnlessInstalled } from "../support/cli.ts";
import { convertTables, parseSavedRows } from "../support/tables.ts";
import { engine, findParty, openElection, requestForecast } from "./engine.ts";

/** Each seat's real first preferences by party, as a count of the fraction `counted`. */
async function listCounts(election: string, counted: number) {
  await openElection(election);
  const { files } = (await sendRequest(engine, "draft", { base: election, save: true })).value;
  const rows = parseSavedRows(files.find(({ name }) => /^result\./.test(name))!.text);
  return [...Map.groupBy(rows, ({ seat }) => seat)].map(([seat, candidates]) => {
    const votes: Record<string, number> = {};
    for (const { party, votes: count } of candidates)
      if (party) votes[party] = (votes[party] ?? 0) + Math.round(counted * Number(count));
    return { seat, votes, counted };
  });
}

const forecastCounts = (election: string, declared) =>
  requestForecast(election, { sims: 1024, scenario: { declared } });

test(
  "a lead that exceeds the votes outstanding wins, however unexpected",
  skipUnlessInstalled("uk-2024"),
  async () => {
    for (const counted of [0.9, 0.98]) {
      const counts = await listCounts("uk-2024", counted);
      const reply = await forecastCounts("uk-2024", counts);
      let decidedCount = 0;
      for (const { seat, votes } of counts) {
        const [[leader, first], [, second]] = Object.entries(votes).sort((a, b) => b[1] - a[1]);
        const outstanding = Object.values(votes).reduce((a, b) => a + b) * (1 / counted - 1);
        // The total of several independents is no one candidate's lead.
        if (first - second <= outstanding || leader === "ind" || leader === "oth") continue;
        decidedCount++;
        assert.ok(reply.seats.find(({ id }) => id === seat).win[leader] > 0.99, seat);
      }
      assert.ok(decidedCount > 300);
      for (const [party, seatCount] of Object.entries({ lab: 411, con: 121, ld: 72 })) {
        const { p05, p95 } = findParty(reply, party).seats;
        assert.ok(
          p05 <= seatCount && seatCount <= p95 && p95 - p05 < 300 * (1 - counted) + 2,
          `${party}: ${p05}, ${p95}`,
        );
      }
    }
  },
);

test("a nearly complete count of an upset keeps its shares", async () => {
  const declared = [{ seat: "Rockingham", votes: { alp: 5000, lib: 15000 }, counted: 0.99 }];
  const { seats } = await forecastCounts("example", declared);
  const { mean } = seats.find(({ name }) => name === "Rockingham").two_party;
  assert.ok(Math.abs(mean - 0.25) < 0.005, `${mean}`);
});

test(
  "constituency results narrow the forecast of the list vote around the truth",
  skipUnlessInstalled("de-2025"),
  async () => {
    const before = await forecastCounts("de-2025", []);
    const after = await forecastCounts("de-2025", await listCounts("de-2025", 1));
    const getWidth = (reply, party) => findParty(reply, party).vote.p95 - findParty(reply, party).vote.p05;
    for (const [party, share] of Object.entries({ afd: 0.208, spd: 0.164, bsw: 0.0498 })) {
      const { p05, p95 } = findParty(after, party).vote;
      assert.ok(p05 < share && share < p95, `${party}: ${p05}, ${p95}`);
      assert.ok(getWidth(after, party) < 1.1 * getWidth(before, party), party);
    }
  },
);

test(
  "one upset moves the totals little, and widens no other party system's",
  skipUnlessInstalled("uk-2024"),
  async () => {
    const before = await forecastCounts("uk-2024", []);
    const leicesterEast = (await listCounts("uk-2024", 1)).filter(({ seat }) => seat === "E14001326");
    const after = await forecastCounts("uk-2024", leicesterEast);
    const { mean, p05, p95 } = findParty(before, "lab").seats;
    assert.ok(Math.abs(findParty(after, "lab").seats.mean - mean) < (p95 - p05) / 4);
    assert.ok(findParty(after, "sf").seats.p05 >= findParty(before, "sf").seats.p05 - 1);
  },
);

test(
  "a few independents' wins do not raise every independent's vote",
  skipUnlessInstalled("uk-2024"),
  async () => {
    const seats = [
      "Islington North",
      "Blackburn",
      "Leicester South",
      "Dewsbury and Batley",
      "Birmingham Perry Barr",
    ];
    const reply = await forecastCounts(
      "uk-2024",
      seats.map((seat) => ({ seat, winner: "ind" })),
    );
    assert.ok(findParty(reply, "ind").vote.mean < 0.02);
  },
);

/** The chances in `seat` of au-2025, given a table of `rows`. */
async function forecastLiveSeat(seat: string, ...rows: string[]) {
  await openElection("au-2025");
  const [file] = await convertTables({ "live.csv": `${rows.join("\n")}\n` });
  const { declared, held_back } = (await sendRequest(engine, "declared", { election: "au-2025", file }))
    .value;
  assert.deepEqual(held_back, []);
  return (await forecastCounts("au-2025", declared)).seats.find(({ id }) => id === seat).win;
}

test(
  "a final pair alone decides a seat once its lead exceeds the votes outstanding",
  skipUnlessInstalled("au-2025"),
  async () => {
    const heading = "seat,party,final,counted";
    for (const [leader, loser] of [
      ["lib", "alp"],
      ["alp", "lib"],
      ["grn", "lib"],
    ]) {
      const late = await forecastLiveSeat(
        "tangney",
        heading,
        `Tangney,${leader},51500,99%`,
        `Tangney,${loser},47500,99%`,
      );
      assert.ok(late[leader] > 0.99, `${leader}: ${late[leader]}`);
      const early = await forecastLiveSeat(
        "tangney",
        heading,
        `Tangney,${leader},2600,5%`,
        `Tangney,${loser},2400,5%`,
      );
      assert.ok(early[leader] < 0.9, `${leader}: ${early[leader]}`);
    }
  },
);

test(
  "a two-party vote decides a contest between the blocs, and no other",
  skipUnlessInstalled("au-2025"),
  async () => {
    assert.ok((await forecastLiveSeat("tangney", "seat,two_party", "Tangney,47")).lib > 0.98);
    assert.ok((await forecastLiveSeat("tangney", "seat,two_party", "Tangney,53")).alp > 0.98);
    const { ind } = await forecastLiveSeat("bradfield", "seat,two_party", "Bradfield,45.5");
    assert.ok(ind > 0.1 && ind < 0.9, `${ind}`);
  },
);

test(
  "later rows correct a final pair and keep the first preferences",
  skipUnlessInstalled("au-2025"),
  async () => {
    const rows = [
      "alp,39000,52000",
      "lib,43000,48000",
      "grn,13000,",
      "onp,5000,",
      "alp,,48000",
      "lib,,52000",
    ];
    const win = await forecastLiveSeat(
      "tangney",
      "seat,party,votes,final,counted",
      ...rows.map((row) => `Tangney,${row},100%`),
    );
    assert.equal(win.lib, 1);
    const otherPair = [...rows.slice(0, 4), "grn,,49000", "lib,,51000"]
      .map((row) => `Tangney,${row},100%`)
      .map((row) => row.replace("39000", "25000").replace("13000", "27000"));
    assert.equal((await forecastLiveSeat("tangney", "seat,party,votes,final,counted", ...otherPair)).lib, 1);
  },
);

test(
  "a complete final pair between the blocs is the two-party vote",
  skipUnlessInstalled("au-2025"),
  async () => {
    const { seats } = await forecastCounts("au-2025", [
      { seat: "banks", final_pair: { alp: 52400, lib: 47600 }, counted: 1 },
    ]);
    const { p05, p95 } = seats.find(({ id }) => id === "banks").two_party;
    assert.ok(Math.abs(p05 - 0.524) < 0.002 && Math.abs(p95 - 0.524) < 0.002, `${p05}, ${p95}`);
  },
);
