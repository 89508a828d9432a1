import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readManifest } from "../../scripts/data/directories.ts";
import { parseTable } from "../../scripts/data/tables.ts";
import { sendRequest } from "../../web/engine/engine.ts";
import { startEngine } from "../../web/engine/node.ts";
import { getPackagePath } from "../../web/engine/paths.ts";
import { listBuiltInElections } from "../../web/library/built-in.ts";
import { skipUnlessInstalled } from "../support/cli.ts";

const engine = await startEngine();

async function openElection(id: string) {
  const packed = readFileSync(getPackagePath(`build/elections/${id}.lean.json`), "utf8");
  return (await sendRequest(engine, "open", { election: "tested", packed })).value;
}

const readTable = (id: string, file: string) =>
  parseTable(readFileSync(getPackagePath(`build/data/${id}/${file}`), "utf8"), ",");

// As the Commons Library, the electoral commissions and the National Archives publish them; the totals of 2016 are
// before faithless electors.
const SEATS: Record<string, [total: number, won: Record<string, number>]> = {
  example: [59, { alp: 53, lib: 6 }],
  "uk-2001": [641, { lab: 412, con: 166, ld: 52, spk: 1 }],
  "uk-2005": [627, { lab: 355, con: 197, ld: 62, spk: 1 }],
  "uk-2010": [650, { con: 306, lab: 258, ld: 57, spk: 1 }],
  "uk-2015": [650, { con: 330, lab: 232, snp: 56, ld: 8, uup: 2, spk: 1 }],
  "uk-2017": [650, { con: 317, lab: 262, dup: 10, spk: 1 }],
  "uk-2019": [650, { con: 365, lab: 202, sf: 7, spk: 1 }],
  "uk-2024": [650, { lab: 411, con: 121, ld: 72, snp: 9, ref: 5, ind: 6, spk: 1 }],
  "wa-2021": [59, { alp: 53, lib: 2, nat: 4 }],
  "au-2013": [150, { alp: 55 }],
  "au-2016": [150, { alp: 69 }],
  "au-2019": [151, { alp: 68 }],
  "au-2022": [151, { alp: 77, grn: 4, ind: 10 }],
  "au-2025": [150, { alp: 94, grn: 1, kap: 1, ca: 1 }],
  "us-2016": [538, { dem: 232, rep: 306 }],
  "us-2020": [538, { dem: 306, rep: 232 }],
  "us-2024": [538, { dem: 226, rep: 312 }],
};

for (const [id, [total, won]] of Object.entries(SEATS)) {
  test(`${id} has its published seat totals`, skipUnlessInstalled(id), async () => {
    const info = await openElection(id);
    assert.equal(info.total, total);
    for (const [party, seats] of Object.entries(won)) assert.equal(info.result_seats[party], seats, party);
  });
}

test("uk-2024 starts from the notional result of 2019", skipUnlessInstalled("uk-2024"), async () => {
  const { last_seats } = await openElection("uk-2024");
  assert.deepEqual([last_seats.con, last_seats.lab], [372, 200]);
});

test(
  "a future election has no result, and a sitting member in every seat",
  skipUnlessInstalled("uk-next", "au-next"),
  async () => {
    for (const [id, seatCount] of Object.entries({ "uk-next": 650, "au-next": 150 })) {
      assert.deepEqual((await openElection(id)).result_seats, {});
      const members = readTable(id, "candidates.csv").filter((row) => row("incumbent"));
      assert.equal(new Set(members.map((row) => row("seat"))).size, seatCount);
    }
  },
);

test(
  "a seat's holder and candidates are those known on the as-of date",
  skipUnlessInstalled("uk-next", "au-2025"),
  async () => {
    const getSeat = async (seat: string, as_of?: string) =>
      (await sendRequest(engine, "seat", { setup: { election: "tested", as_of, sims: 256 }, seat })).value;
    await openElection("uk-next");
    assert.equal((await getSeat("Runcorn and Helsby", "2025-05-01")).holder, "lab");
    assert.equal((await getSeat("Runcorn and Helsby", "2025-05-02")).holder, "ref");
    for (const [asOf, party, changeCount] of [
      ["2025-03-06", "ref", 0],
      ["2025-03-07", "ind", 1],
      ["2026-08-01", "rb", 3],
    ] as const) {
      const { holder, candidates, changes } = await getSeat("Great Yarmouth", asOf);
      const lowe = candidates
        .filter(({ name }) => name === "Rupert Lowe")
        .map((candidate) => candidate.party);
      assert.deepEqual([holder, lowe, changes.length], [party, [party], changeCount]);
    }
    await openElection("au-2025");
    assert.equal((await getSeat("Aston")).holder, "alp", "the by-election of 2023");
  },
);

test("au-2025 has each firm under one name, and each poll once", skipUnlessInstalled("au-2025"), () => {
  const polls = readTable("au-2025", "polls.csv");
  assert.deepEqual(
    [...new Set(polls.map((row) => row("pollster")))].filter((name) => name.startsWith("Essent")),
    ["Essential"],
  );
  assert.equal(
    polls.filter((row) => row("pollster") === "Freshwater" && row("end") === "2025-05-01").length,
    1,
  );
});

test(
  "a defector keeps their incumbency, and a namesake gains none",
  skipUnlessInstalled("uk-2010", "uk-2019", "uk-2024"),
  () => {
    const getFlags = (id: string, name: string) =>
      readTable(id, "candidates.csv")
        .filter((row) => row("candidate") === name)
        .map((row) => `${row("party")} ${row("incumbent")} ${row("defected_from")}`.trim())
        .sort();
    assert.deepEqual(getFlags("uk-2010", "Andrew Pelling"), ["ind yes con"]);
    assert.deepEqual(getFlags("uk-2019", "Dominic Grieve"), ["ind yes con"]);
    assert.deepEqual(getFlags("uk-2024", "Jeremy Corbyn"), ["ind yes lab"]);
    assert.deepEqual(getFlags("uk-2024", "Greg Smith"), ["con yes", "grn"]);
  },
);

test(
  "the order of candidates does not reveal the winner",
  skipUnlessInstalled("uk-2024", "au-2025"),
  async () => {
    for (const id of ["uk-2024", "au-2025"]) {
      const ballots = Map.groupBy(readTable(id, "candidates.csv"), (row) => row("seat"));
      const { seats } = await openElection(id);
      const first = seats.filter((seat) => ballots.get(seat.id)?.[0]?.("party") === seat.winner);
      assert.ok(first.length < 0.3 * seats.length, id);
    }
  },
);

test("no poll or earlier election is dated on or after polling day", () => {
  const dateColumns = { polls: "end", history: "date", history_polls: "end", byelections: "date" };
  for (const { id, date } of listBuiltInElections()) {
    const { tables = [] } = readManifest(getPackagePath(`build/data/${id}`));
    const datedTables = tables.filter(({ kind }) => kind in dateColumns);
    assert.ok(datedTables.length > 0, id);
    const dates = [
      ...datedTables.flatMap(({ kind, file }) => {
        const rows = readTable(id, file);
        assert.ok(rows.length > 0, `${id}/${file}`);
        return rows.map((row) => row(dateColumns[kind as keyof typeof dateColumns]));
      }),
      ...tables.filter(({ kind }) => kind === "earlier").map((entry) => entry.date ?? ""),
    ];
    for (const actual of dates) {
      assert.match(actual, /^\d{4}-\d\d-\d\d$/, id);
      assert.ok(actual < date, `${id}: ${actual} is not before ${date}`);
    }
  }
});

test("the Leave vote is a trait only after the referendum", skipUnlessInstalled("uk-2015", "uk-2017"), () => {
  const countValues = (id: string, column: string) =>
    readTable(id, "traits.csv").filter((row) => row(column) !== "").length;
  // Great Britain has 632 constituencies.
  assert.deepEqual([countValues("uk-2015", "age"), countValues("uk-2015", "leave")], [632, 0]);
  assert.equal(countValues("uk-2017", "leave"), 632);
});
