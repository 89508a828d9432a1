import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { type DeepPartial, sendRequest } from "../../web/engine/engine.ts";
import type { Scenario } from "../../web/engine/messages.ts";
import { startEngine } from "../../web/engine/node.ts";
import { resolveElection } from "../../web/library/built-in.ts";
import { assertInputError, runCli, runCliJson, skipUnlessInstalled } from "../support/cli.ts";
import { writeListElection } from "../support/list-election.ts";

const engine = await startEngine();

const openElection = async (name: string) =>
  (await sendRequest(engine, "open", { election: "tested", ...(await resolveElection(name)) })).value;

async function forecastOpen(scenario: DeepPartial<Scenario> = {}, sims = 1024) {
  const { value } = await sendRequest(engine, "forecast", { setup: { election: "tested", sims, scenario } });
  return {
    reply: value,
    ...value.lists!,
    getParty: (id: string) => value.parties.find((party) => party.id === id)!,
  };
}

async function forecastLists(name: string, scenario: DeepPartial<Scenario> = {}) {
  await openElection(name);
  return forecastOpen(scenario);
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

const TWO_DISTRICTS = writeListElection(
  { method: "hare", national_threshold: 0.1 },
  {
    seats: "seat,weight; North,60; South,40",
    earlier:
      "seat,party,votes; North,red,33000; North,blue,18000; North,green,9000; South,red,17000; South,blue,22000; South,green,1000",
    polls: "pollster,end,sample,red,blue,green; Acme,2030-05-25,2000,50,40,10; Best,2030-05-28,2000,50,40,10",
  },
);

test("a party wins seats in exactly the simulations in which its summed vote passes the threshold", async () => {
  const { getParty, threshold, reply, areas } = await forecastLists(TWO_DISTRICTS);
  const { distribution } = getParty("green");
  assert.ok(threshold.green! > 0.2 && threshold.green! < 0.8, String(threshold.green));
  assert.equal(distribution.first, 0);
  assert.ok(Math.abs(distribution.chances[0]! + threshold.green! - 1) < 1e-9);
  // A tenth of the vote is ten seats under the Hare quota, less at most one in each district.
  assert.equal(sum(distribution.chances.slice(1, 8)), 0);
  assert.ok(Math.abs(sum(reply.parties.map((party) => party.seats.mean)) - 100) < 1e-6);
  const districtMeans = areas.map((area) => sum(area.chances.red!.map((chance, count) => chance * count)));
  assert.ok(Math.abs(sum(districtMeans) - getParty("red").seats.mean) < 1e-6);
});

test("a fixed national vote gives its proportional share of the seats", async () => {
  const votes = Object.entries({ red: 0.3, blue: 0.5, green: 0.2 }).map(([party, share]) => ({
    party,
    share,
  }));
  const { getParty } = await forecastLists(TWO_DISTRICTS, { votes });
  for (const { party, share } of votes)
    assert.ok(Math.abs(getParty(party).seats.mean - 100 * share) < 1, party);
});

test(
  "given the official list vote, de-2025 comes close to the official seats",
  skipUnlessInstalled("de-2025"),
  async () => {
    const shares = {
      cdu: 0.2852,
      afd: 0.208,
      spd: 0.1641,
      grn: 0.1161,
      linke: 0.0877,
      fdp: 0.0433,
      bsw: 0.047,
    };
    const votes = Object.entries(shares).map(([party, share]) => ({ party, share }));
    const { getParty, chamber, reply, unseated } = await forecastLists("de-2025", { votes });
    assert.deepEqual([chamber.p05, chamber.p95, reply.seats.length], [630, 630, 299]);
    for (const [id, expected] of Object.entries({ afd: 152, spd: 120, grn: 85, linke: 64, fdp: 0 }))
      assert.ok(Math.abs(getParty(id).seats.p50 - expected) <= 2, id);
    assert.ok(Math.abs(reply.blocs[0]!.seats.p50 - 208) <= 2);
    const unseatedCount = sum(unseated);
    assert.ok(
      unseatedCount > 10 && unseatedCount < 40,
      `23 winners were unseated; the forecast expects ${unseatedCount}`,
    );
  },
);

test("a fixed vote at the threshold always qualifies, and one just below it never does", async () => {
  await openElection(TWO_DISTRICTS);
  const getChance = async (share: number) =>
    (await forecastOpen({ votes: [{ party: "green", share }] })).threshold.green;
  assert.deepEqual([await getChance(0.1), await getChance(0.099)], [1, 0]);
});

test("the hemicycle and the map have a cell for each member", async () => {
  const { seats, areas, majority } = await forecastLists(TWO_DISTRICTS);
  assert.deepEqual([sum(Object.values(seats)), majority], [100, 51]);
  assert.deepEqual(
    areas.map(({ name, members }) => [name, members.length, members[0]!.party]),
    [
      ["North", 60, "red"],
      ["South", 40, "blue"],
    ],
  );
});

test("more simulations carry on to the same reply as a fresh run", async () => {
  const { reply } = await forecastLists(TWO_DISTRICTS);
  await openElection(TWO_DISTRICTS);
  await forecastOpen({}, 300);
  assert.deepEqual((await forecastOpen()).reply, reply);
});

test("a pinned number of seats has its unconditional chance, and always holds", async () => {
  await openElection(TWO_DISTRICTS);
  const { distribution, seats } = (await forecastOpen({}, 4096)).getParty("red");
  const expected = sum(distribution.chances.slice(seats.p50 - distribution.first));
  const { reply, getParty } = await forecastOpen(
    { seat_pins: [{ parties: ["red"], at_least: seats.p50 }] },
    4096,
  );
  assert.ok(Math.abs(reply.condition!.chance! - expected) < 1e-9);
  assert.equal(getParty("red").distribution.first, seats.p50);
  const { areas } = await forecastOpen({ seat_pins: [{ parties: ["green"], seat: "North", at_most: 0 }] });
  assert.equal(areas[0]!.chances.green, undefined);
});

test("a lower threshold or a joint list saves the votes of a party that would miss the threshold", async () => {
  const votes = Object.entries({ red: 0.5, blue: 0.42, green: 0.08 }).map(([party, share]) => ({
    party,
    share,
  }));
  await openElection(TWO_DISTRICTS);
  const assertSeats = async (scenario: DeepPartial<Scenario>, expected: number[]) => {
    const { getParty } = await forecastOpen({ votes, ...scenario });
    const means = ["red", "blue", "green"].map((id) => getParty(id).seats.mean);
    assert.ok(
      means.every((mean, index) => Math.abs(mean - expected[index]!) < 1),
      String(means),
    );
  };
  await assertSeats({}, [54, 46, 0]);
  await assertSeats({ system: { national_threshold: 0.05 } }, [50, 42, 8]);
  await assertSeats({ joint_lists: [["blue", "green"]] }, [50, 50, 0]);
});

test("complete counts give the exact allocation, and a partial count moves the forecast towards it", async () => {
  const before = await forecastLists(TWO_DISTRICTS);
  const north = { red: 20_000, blue: 30_000, green: 10_000 };
  const partial = await forecastOpen({
    declared: [{ seat: "North", votes: { red: 10_000, blue: 15_000, green: 5000 } }],
  });
  assert.equal(partial.reply.condition!.counting, 1);
  assert.ok(partial.getParty("blue").seats.mean > before.getParty("blue").seats.mean + 5);
  const complete = await forecastOpen({
    declared: [
      { seat: "North", votes: north },
      { seat: "South", votes: { red: 10_000, blue: 28_000, green: 2000 } },
    ],
  });
  assert.deepEqual(complete.seats, { red: 30, blue: 58, green: 12 });
  assert.deepEqual(complete.getParty("blue").distribution, { first: 58, chances: [1] });
});

test("a mixed-member night takes the list votes of a region", async () => {
  const directory = writeListElection(
    { method: "sainte_lague", compensation: "overhang", seats: 100 },
    {
      earlier: "seat,party,votes; North,red,600; North,blue,400; South,red,450; South,blue,550",
      list_votes: "region,party,votes; All,red,1100; All,blue,900",
    },
    {
      counting: "mixed_member",
      regions: [{ id: "All" }],
      tables: [
        { kind: "earlier", file: "earlier.csv", name: "2026", date: "2026-06-01" },
        { kind: "list_votes", file: "list_votes.csv", name: "2026" },
      ],
    },
  );
  const args = ["forecast", directory, "--sims", "256", "--declared", join(directory, "list_votes.csv")];
  const { lists, seats } = runCliJson(...args);
  assert.deepEqual([lists.seats, lists.chamber.p95, seats.length], [{ red: 55, blue: 45 }, 100, 2]);
});

test("a single-winner election can be counted and forecast by lists", async () => {
  const votes = "seat,party,votes; A,red,60; A,blue,40; B,red,55; B,blue,45; C,red,51; C,blue,49";
  const directory = writeListElection(
    undefined,
    { earlier: votes, result: votes },
    { counting: "plurality" },
  );
  const { parties, districts } = runCliJson("allocate", directory, "--method", "D'Hondt");
  assert.deepEqual(districts[0].seats, { red: 2, blue: 1 });
  // Red's second quotient is 166 / 2, which Blue's would exceed with 167 votes.
  assert.deepEqual([districts[0].last_seat.runner_up, districts[0].last_seat.votes], ["blue", 33]);
  assert.equal(parties[0].seats, 2);
  const forecast = await forecastLists(directory, {
    system: { by: "nation" },
    votes: [{ party: "red", share: 0.6 }],
  });
  assert.deepEqual(forecast.seats, { red: 2, blue: 1 });
  assert.equal(forecast.changes, "Seats are shared nationally by the D’Hondt method. There is no threshold.");
});

test("one national district is no less certain than the same nation in twenty districts", async () => {
  const getRangeWidth = async (districtCount: number) => {
    const names = Array.from({ length: districtCount }, (_, index) => `D${index}`);
    const { getParty } = await forecastLists(
      writeListElection(
        { method: "sainte_lague" },
        {
          seats: `seat,weight; ${names.map((name) => `${name},10`).join(";")}`,
          earlier: `seat,party,votes; ${names.map((name) => `${name},red,5000; ${name},blue,4000; ${name},green,1000`).join(";")}`,
          polls:
            "pollster,end,sample,red,blue,green; Acme,2030-05-25,2000,50,40,10; Best,2030-05-28,2000,50,40,10",
        },
      ),
    );
    const { p05, p95 } = getParty("red").vote;
    return p95 - p05;
  };
  const ratio = (await getRangeWidth(1)) / (await getRangeWidth(20));
  assert.ok(Math.abs(ratio - 1) < 0.08, String(ratio));
});

test("a named coalition leads the forecast, with the sum of its parties' seats", async () => {
  const directory = writeListElection(
    { method: "dhondt" },
    {
      seats: "seat,weight; All,101",
      earlier: "seat,party,votes; All,red,4000; All,blue,3500; All,green,2500",
    },
    { coalitions: [{ id: "teal", name: "Teal", parties: ["blue", "green"] }] },
  );
  const { reply, coalitions, getParty } = await forecastLists(directory);
  assert.match(reply.headline, /^The chance of a majority for Teal is/);
  const { together } = coalitions[0]!;
  assert.ok(
    Math.abs(together.seats.mean - getParty("blue").seats.mean - getParty("green").seats.mean) < 1e-9,
  );
  assert.ok(Math.abs(together.majority + getParty("red").majority - 1) < 1e-9);
});

test("the command gives the same bytes on any thread count, and answers for a coalition or a district", () => {
  const args = ["forecast", TWO_DISTRICTS, "--sims", "1000"];
  const pinnedArgs = [...args, "--at-least", "North:red=30", "--method", "dhondt", "--json"];
  const { stdout } = runCli(...pinnedArgs, "--threads", "1");
  assert.match(stdout, /"effective_sample"/);
  assert.equal(runCli(...pinnedArgs, "--threads", "3").stdout, stdout);
  const { together } = runCliJson(...args, "--coalition", "red,blue,green");
  assert.deepEqual([together.id, together.seats.p05, together.majority], ["red+blue+green", 100, 1]);
  assert.match(runCli(...args, "--seat", "North").stdout, /The last seat most often goes to .* votes\./);
});

test("an impossible what-if is rejected with its cause", async () => {
  await openElection(TWO_DISTRICTS);
  const cases: [DeepPartial<Scenario>, RegExp][] = [
    [{ pins: [{ seat: "North", party: "red" }] }, /no single winner to pin/],
    [{ seat_pins: [{ parties: ["red"], seat: "South", at_least: 41 }] }, /South, which has 40/],
    [{ system: { national_threshold: 0.9 } }, /No party reaches its national threshold/],
    [{ system: { first_divisor: 1.4 } }, /first_divisor applies only/],
    [
      {
        joint_lists: [
          ["red", "blue"],
          ["green", "red"],
        ],
      },
      /named twice/,
    ],
    [{ system: { method: "dhondt" }, seat_pins: [{ parties: ["red"], at_least: 101 }] }, /cannot win 101/],
  ];
  for (const [scenario, expected] of cases) await assert.rejects(forecastOpen(scenario), expected);
  assertInputError(
    ["forecast", writeListElection({ method: "hare" }, { seats: "seat; North" })],
    /needs a table of kind "earlier"/,
  );
  assertInputError(
    [
      "allocate",
      writeListElection({ method: "hare", seats: 100 }, { seats: "seat,weight; North,60; South,39" }),
    ],
    /seats is 100, but .* add up to 99/,
  );
});
