// `allocate` against the official seats of each country.

import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { readProvinces } from "../../data/es/results.ts";
import { writeContests, writeListVotes } from "../../data/shared/contests.ts";
import { mapValues } from "../../data/shared/values.ts";
import { readScottishConstituencies } from "../../data/training/scotland.ts";
import { DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { makeFetcher, MissingSourceError } from "../../scripts/data/fetch.ts";
import { readSourceLock } from "../../scripts/data/source-lock.ts";
import { sendRequest } from "../../web/engine/engine.ts";
import { startEngine } from "../../web/engine/node.ts";
import { resolveElection } from "../../web/library/built-in.ts";
import { createTempDirectory, skipUnlessInstalled } from "../support/cli.ts";

const engine = await startEngine();
const lock = readSourceLock();
const fetchSource = makeFetcher(lock);

async function allocateSeats(name: string) {
  await sendRequest(engine, "open", { election: "tested", ...(await resolveElection(name)) });
  const { value } = await sendRequest(engine, "allocate", { election: "tested" });
  assert.deepEqual(value.ties, []);
  const seats = Object.fromEntries(
    value.parties.filter(({ seats }) => seats > 0).map(({ id, seats }) => [id, seats]),
  );
  return { ...value, seats };
}

function makeBuilder(counting: string, allocation: object): DatasetBuilder {
  const manifest = {
    format: 2,
    id: "test",
    name: "Test",
    family: "",
    date: "2030-01-01",
    counting,
    allocation,
  };
  return new DatasetBuilder({ ...manifest, parties: [{ id: "oth", kind: "other" }] }, lock, fetchSource, {
    allowsMirrorOnly: true,
  });
}

/** Defines the parties `ids`, writes the builder's directory and allocates its result. */
async function allocateBuilt(builder: DatasetBuilder, ids: string[]) {
  builder.election.parties.push(...[...new Set(ids)].filter((id) => id !== "oth").map((id) => ({ id })));
  const directory = createTempDirectory();
  builder.writeDirectory(directory);
  return allocateSeats(directory);
}

/** Skips the test if a source is unavailable on this machine. */
function testWithSources(name: string, run: () => Promise<void>): void {
  void test(name, async (t: TestContext) => {
    await run().catch((error: unknown) => {
      if (!(error instanceof MissingSourceError)) throw error;
      t.skip(error.message);
    });
  });
}

const OFFICIAL_SEATS = {
  "de-2021": { spd: 206, cdu: 152, grn: 118, fdp: 92, afd: 83, csu: 45, linke: 39, ssw: 1 },
  "de-2025": { cdu: 164, afd: 152, spd: 120, grn: 85, linke: 64, csu: 44, ssw: 1 },
  "nz-2020": { lab: 65, nat: 33, act: 10, grn: 10, tpm: 2 },
  "nz-2023": { nat: 48, lab: 34, grn: 15, act: 11, nzf: 8, tpm: 6 },
  "es-2019": {
    psoe: 120,
    pp: 89,
    vox: 52,
    up: 35,
    erc: 13,
    cs: 10,
    junts: 8,
    pnv: 6,
    bildu: 5,
    mp: 2,
    cup: 2,
    cc: 2,
    upn: 2,
    compromis: 1,
    bng: 1,
    prc: 1,
    te: 1,
  },
  "es-2023": {
    pp: 137,
    psoe: 121,
    vox: 33,
    sumar: 31,
    erc: 7,
    junts: 7,
    bildu: 6,
    pnv: 5,
    bng: 1,
    cc: 1,
    upn: 1,
  },
};

for (const [id, expected] of Object.entries(OFFICIAL_SEATS)) {
  test(`${id} gives the official seats`, skipUnlessInstalled(id), async () => {
    assert.deepEqual((await allocateSeats(id)).seats, expected);
  });
}

test(
  "de-2025 unseats the 23 winners that the returning officer lists",
  skipUnlessInstalled("de-2025"),
  async () => {
    const rows = await makeBuilder("", {}).readTable("de/results/btw2025_kerg2.csv", {
      delimiter: ";",
      skip: 8,
    });
    const lines = rows.filter((row) => row(2) === "Wahlkreis" && row(18) === "–");
    const expected = [...new Set(lines.map((row) => `wk-${row(3)}`))];
    assert.equal(expected.length, 23);
    assert.deepEqual((await allocateSeats("de-2025")).unseated.map(({ id }) => id).sort(), expected);
  },
);

for (const month of "2000-03 2004-03 2008-03 2011-11 2015-12 2016-06 2019-04 2019-11 2023-07".split(" ")) {
  testWithSources(`Spain ${month} gives the official seats in all 52 districts`, async () => {
    const builder = makeBuilder("party_list", { method: "dhondt", district_threshold: 0.03 });
    const provinces = await readProvinces(builder, month);
    // An election has at most 64 parties, so only the lists with 2% of a province's votes are named.
    const labels = [
      ...new Set(
        provinces.flatMap(({ lists }) => {
          const total = lists.reduce((sum, { votes }) => sum + votes, 0);
          return lists.filter(({ votes }) => votes > 0.02 * total).map(({ label }) => label);
        }),
      ),
    ];
    const getParty = (label: string) => (labels.includes(label) ? `list-${labels.indexOf(label)}` : "oth");
    builder.writeTable(
      { kind: "seats" },
      provinces.map(({ seat, weight }) => ({ seat, weight })),
    );
    builder.writeTable(
      { kind: "result" },
      provinces.flatMap(({ seat, lists, blankVotes }) =>
        [...lists, { label: "", votes: blankVotes }].map(({ label, votes }) => ({
          seat,
          party: getParty(label),
          votes,
        })),
      ),
    );
    const { districts, total } = await allocateBuilt(builder, labels.map(getParty));
    assert.deepEqual([districts.length, total], [52, 350]);
    assert.deepEqual(
      districts.map(({ seats }) => seats),
      provinces.map(({ lists }) =>
        Object.fromEntries(
          lists.filter(({ seats }) => seats > 0).map(({ label, seats }) => [getParty(label), seats]),
        ),
      ),
    );
  });
}

for (let year = 1996; year <= 2023; year += 3) {
  testWithSources(`New Zealand ${year} gives the official seats`, async () => {
    const builder = makeBuilder("mixed_member", {
      method: "sainte_lague",
      compensation: "overhang",
      seats: 120,
      national_threshold: 0.05,
      exempting_wins: 1,
    });
    const parties = (
      await builder.readTable(`nz/results/${year}/overall-results-summary.csv`, { headless: true })
    )
      .filter((row) => row(9) === "Yes")
      .map((row, index) => ({
        id: `list-${index}`,
        listSeats: Number(row(1)),
        votes: Number(row(2)),
        wins: Number(row(5)),
      }));
    // The summary gives only the number of electorates that each party won.
    const electorates = parties.flatMap(({ id, wins }) =>
      Array.from({ length: wins }, (_, index) => ({ seat: `${id}-seat-${index}`, party: id, votes: 1000 })),
    );
    builder.writeTable(
      { kind: "seats" },
      electorates.map(({ seat }) => ({ seat })),
    );
    builder.writeTable(
      { kind: "result" },
      electorates.flatMap((row) => [row, { ...row, party: "oth", votes: 10 }]),
    );
    builder.writeTable(
      { kind: "list_votes" },
      parties.map(({ id, votes }) => ({ party: id, votes })),
    );
    assert.deepEqual(
      (
        await allocateBuilt(
          builder,
          parties.map(({ id }) => id),
        )
      ).seats,
      Object.fromEntries(
        parties
          .filter(({ listSeats, wins }) => listSeats + wins > 0)
          .map(({ id, listSeats, wins }) => [id, listSeats + wins]),
      ),
    );
  });
}

for (const [year, expected] of [
  [2016, { snp: 63, con: 31, lab: 24, grn: 6, ld: 5 }],
  [2021, { snp: 64, con: 31, lab: 22, grn: 8, ld: 4 }],
] as const) {
  testWithSources(`Scotland ${year} gives the official seats, and list seats in each region`, async () => {
    const builder = makeBuilder("mixed_member", { method: "dhondt", compensation: "regional" });
    const columns = { snp: "snp", con: "conservative", lab: "labour", grn: "green", ld: "libdems" };
    const regions = await builder.readTable(`scotland/holyrood${year}_regions.RETYPED.csv`);
    builder.election.regions = regions.map((row) => ({ id: row("region"), list_seats: 7 }));
    const constituencies = await readScottishConstituencies(builder, year);
    writeContests(
      builder,
      constituencies.map((seat) => ({ ...seat, earlier: [] })),
      [],
    );
    writeListVotes(
      builder,
      regions.map((row) => ({
        region: row("region"),
        votes: mapValues({ ...columns, oth: "others" }, (column) => Number(row(column))),
      })),
    );
    const allocation = await allocateBuilt(builder, Object.keys(columns));
    assert.deepEqual(allocation.seats, expected);
    for (const [index, row] of regions.entries()) {
      const won = allocation.districts.filter(
        (_, district) => constituencies[district]?.region === row("region"),
      );
      for (const [party, column] of Object.entries(columns)) {
        const listSeats =
          (allocation.regions[index]?.seats[party] ?? 0) - won.filter(({ seats }) => seats[party]).length;
        assert.equal(listSeats, Number(row(`seats_${column}`)), `${party} in ${row("region")}`);
      }
    }
  });
}

testWithSources("Norway 2017 gives the official seats, with 19 for levelling", async () => {
  const builder = makeBuilder("party_list", {
    method: "sainte_lague",
    first_divisor: 1.4,
    levelling_seats: 19,
    levelling_threshold: 0.04,
  });
  const rows = (await builder.readTable("no/storting2017.csv", { delimiter: ";" }))
    .filter((row) => row("Partikode") !== "BLANKE")
    .map((row) => ({
      seat: row("Fylkenavn"),
      party: `list-${row("Partikode")}`,
      votes: Number(row("Antall stemmer totalt")),
      seats: Number(row("Antall mandater")) - Number(row("Antall utjevningsmandater")),
    }));
  const counties = [...Map.groupBy(rows, ({ seat }) => seat)];
  builder.writeTable(
    { kind: "seats" },
    counties.map(([seat, lists]) => ({ seat, weight: lists.reduce((sum, { seats }) => sum + seats, 0) })),
  );
  builder.writeTable(
    { kind: "result" },
    rows.map(({ seat, party, votes }) => ({ seat, party, votes })),
  );
  const { seats, districts } = await allocateBuilt(
    builder,
    rows.map(({ party }) => party),
  );
  const expected = { A: 49, H: 45, FRP: 27, SP: 19, SV: 11, V: 8, KRF: 8, MDG: 1, RØDT: 1 };
  assert.deepEqual(
    seats,
    Object.fromEntries(Object.entries(expected).map(([code, count]) => [`list-${code}`, count])),
  );
  assert.deepEqual(
    districts.map((district) => district.seats),
    counties.map(([, lists]) =>
      Object.fromEntries(lists.filter((list) => list.seats > 0).map((list) => [list.party, list.seats])),
    ),
  );
});
