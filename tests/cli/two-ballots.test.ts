import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sendRequest } from "../../web/engine/engine.ts";
import { startEngine } from "../../web/engine/node.ts";
import { resolveElection } from "../../web/library/built-in.ts";
import { writeListElection } from "../support/list-election.ts";

const engine = await startEngine();
const DISTRICTS = ["North", "South", "East", "West"];

interface PastResult {
  date: string;
  /** Red's percentage of each ballot. Blue has the rest. */
  district: number;
  list: number;
  splits?: object;
}

/** Opens a mixed-member election of identical districts, whose polls give red `polled` per cent. */
async function openTwoBallotElection(results: PastResult[], polled: number, ballot?: string) {
  const formatVotes = (share: number) =>
    [
      "seat,party,votes",
      ...DISTRICTS.map((name) => `${name},red,${share * 500}\n${name},blue,${(100 - share) * 500}`),
    ].join("\n");
  const files: Record<string, string> = {
    "polls.csv": `pollster,end,sample,red,blue\nAcme,2030-05-29,5000,${polled},${100 - polled}\nBest,2030-05-30,5000,${polled},${100 - polled}`,
  };
  const tables: object[] = [{ kind: "polls", file: "polls.csv", ballot }];
  for (const { date, district, list, splits } of results) {
    files[`${date}.csv`] = formatVotes(district);
    files[`list-${date}.csv`] = formatVotes(list);
    tables.push(
      { kind: "earlier", file: `${date}.csv`, name: date, date, splits },
      { kind: "list_votes", file: `list-${date}.csv`, name: date },
    );
  }
  const allocation = { method: "sainte_lague", compensation: "overhang", seats: 20 };
  const directory = writeListElection(allocation, {}, { counting: "mixed_member", tables });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), `${text}\n`);
  return (await sendRequest(engine, "open", { election: "tested", ...(await resolveElection(directory)) }))
    .value;
}

/** Red's expected percentage of each ballot. */
async function forecastRedVotes(listShare?: number) {
  const votes = listShare ? [{ party: "red", share: listShare / 100 }] : [];
  const setup = { election: "tested", sims: 1024, scenario: { votes } };
  const { parties } = (await sendRequest(engine, "forecast", { setup })).value;
  const { candidates } = (await sendRequest(engine, "seat", { setup, seat: "North" })).value;
  return {
    list: 100 * parties.find(({ id }) => id === "red")!.vote.mean,
    district: 100 * candidates.find(({ party }) => party === "red")!.vote.mean,
  };
}

const LAST = { date: "2026-06-01", district: 55, list: 50 };

test("with one earlier result, the district vote follows the list vote by the default slope", async () => {
  const slope = JSON.parse(readFileSync("data/default-parameters.json", "utf8")).at(-1).seats.split_slope;
  const moveRoot = (district: number, list: number) =>
    Math.sqrt(district) + slope * (Math.sqrt(list) - Math.sqrt(50));
  const [red, blue] = [moveRoot(55, 35) ** 2, moveRoot(45, 65) ** 2];
  await openTwoBallotElection([LAST], 35);
  const { district } = await forecastRedVotes(35);
  assert.ok(Math.abs(district - (100 * red) / (red + blue)) < 1, String(district));
});

test("district votes that followed a third of earlier swings are forecast to lag again", async () => {
  await openTwoBallotElection([LAST, { date: "2022-06-01", district: 65, list: 80 }], 35);
  const { district } = await forecastRedVotes(35);
  // A third of the fall of 15 points would leave 50, and all of it 40. The prior keeps the estimate between.
  assert.ok(district > 45 && district < 50.5, String(district));
});

test("polls of the district ballot are converted by the last gap between the ballots", async () => {
  await openTwoBallotElection([LAST], 55, "district");
  const { list, district } = await forecastRedVotes();
  assert.ok(Math.abs(list - 50) < 1.5 && Math.abs(district - 55) < 1.5, `${list}, ${district}`);
  await assert.rejects(openTwoBallotElection([LAST], 55, "first"), /expected "list" or "district"/);
});

test("a party that split off takes its fraction of the earlier vote", async () => {
  const { last_vote } = await openTwoBallotElection([{ ...LAST, splits: { red: { green: 0.2 } } }], 40);
  assert.deepEqual([last_vote.red, last_vote.green, last_vote.blue], [0.4, 0.1, 0.5]);
  await assert.rejects(
    openTwoBallotElection([{ ...LAST, splits: { red: { green: 0.7, blue: 0.7 } } }], 40),
    /add up to at most 1/,
  );
});
