// Files as their publishers wrote them, read with no options but those that select one election or ballot.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { getDefaultFetchOptions } from "../../scripts/data/fetch.ts";
import { sendRequest } from "../../web/engine/engine.ts";
import { startEngine } from "../../web/engine/node.ts";
import { readUserFile, readUserFiles } from "../../web/files/disk.ts";
import { countWinners, importTables, type ReadOptions } from "../support/tables.ts";
import { resolveElection, isBuiltIn } from "../../web/library/built-in.ts";

const { mirror } = getDefaultFetchOptions();
const engine = await startEngine();
after(() => engine.close());

const having = (id: string, directory: string) => ({
  skip: !(isBuiltIn(id) && existsSync(join(mirror, directory))) && `no ${directory}`,
});
const open = async (election: string) =>
  (await sendRequest(engine, "open", { election, ...(await resolveElection(election, { lean: true })) }))
    .value;

async function draft(base: string, path: string, pack = false) {
  return (
    await sendRequest(engine, "draft", {
      base,
      pack,
      tables: [{ file: await readUserFile(join(mirror, path)) }],
    })
  ).value;
}

const RAW = "uk/forecasts/2024/raw";
test(
  "the 2024 forecasts are read, but for the one that gives a code twice",
  having("uk-2024", RAW),
  async () => {
    await open("uk-2024");
    for (const name of readdirSync(join(mirror, RAW))) {
      const { problems, tables } = await draft("uk-2024", join(RAW, name));
      const faults = problems.flatMap(({ fault, text }) => (fault ? [text] : [])).join("\n");
      assert.match(
        faults,
        name.startsWith("moreincommon")
          ? /"Chippenham" in row 133 and to "South Cotswolds" in row 501/
          : /^$/,
        name,
      );
      const [{ kind, values, columns }] = tables;
      const meanings = columns.flatMap(({ meaning }) => meaning.split("/"));
      assert.equal(kind, name.includes("mrp") ? "seat_estimates" : "rival", name);
      if (name.startsWith("economist")) {
        assert.ok(meanings.includes("probability") && meanings.includes("share"), name);
      } else {
        assert.equal(values, "share", name);
        for (const party of ["con", "lab", "ld", "ref", "grn", "snp", "pc", "oth"])
          assert.ok(meanings.includes(party), `${name}: ${party}`);
      }
    }
  },
);

const AEC = "au/fed_results";
test("the AEC's 2022 files give Labor its 77 seats and 52.13%", having("au-2022", AEC), async () => {
  await open("au-2022");
  const read = async (name: string) => {
    const { packed, problems } = await draft("au-2022", join(AEC, `aec_House${name}2022.csv`), true);
    assert.deepEqual(
      problems.filter(({ fault }) => fault),
      [],
      name,
    );
    return (await sendRequest(engine, "open", { election: "read", packed })).value;
  };
  for (const name of ["FirstPrefs", "DopByDivision", "Tcp"])
    assert.equal((await read(name)).result_seats.alp, 77, name);
  assert.equal((await read("DopByDivision")).result_vote.alp?.toFixed(4), "0.3258");
  assert.equal((await read("TppByDivision")).result_two_party?.toFixed(4), "0.5213");
});

const skipWithout = (path: string) => ({ skip: !existsSync(join(mirror, path)) && `no ${path}` });

async function importOfficialResult(path: string, where: ReadOptions["where"] = {}) {
  const election = await importTables(engine, { "result.csv": readFileSync(join(mirror, path)) }, { where });
  assert.equal(election.errors, "");
  return election;
}

const sumVotes = ({ tables }: Awaited<ReturnType<typeof importOfficialResult>>, party?: string) =>
  (tables.earlier ?? []).reduce(
    (sum, row) => sum + (party && row.party !== party ? 0 : Number(row.votes)),
    0,
  );

const HOUSE = "us/house_2012-2024.EXTRACT.csv";
test("the US House's file gives each year's seats", skipWithout(HOUSE), async () => {
  assert.deepEqual(countWinners(await importOfficialResult(HOUSE, { year: "2022" })), {
    REPUBLICAN: 222,
    DEMOCRAT: 213,
  });
  // The file for 2024 also has the delegate for the District of Columbia.
  assert.deepEqual(countWinners(await importOfficialResult(HOUSE, { year: "2024" })), {
    REPUBLICAN: 220,
    DEMOCRAT: 216,
  });
});

const SENATE = "us/senate_1976-2024.csv";
test(
  "the US Senate's file gives special elections and run-offs their own winners",
  skipWithout(SENATE),
  async () => {
    const election = await importOfficialResult(SENATE, { year: "2022" });
    assert.deepEqual(countWinners(election), { REPUBLICAN: 20, DEMOCRAT: 15 });
    assert.deepEqual(
      [election.winners.GEORGIA, election.winners["OKLAHOMA (special)"]],
      ["DEMOCRAT", "REPUBLICAN"],
    );
  },
);

const NORWAY = "no/storting2017.csv";
test("Norway's file gives the national totals, without blank ballots", skipWithout(NORWAY), async () => {
  const election = await importOfficialResult(NORWAY);
  assert.equal(Object.keys(election.winners).length, 19);
  assert.deepEqual([sumVotes(election, "a"), sumVotes(election, "h")], [800_947, 732_895]);
});

const GERMANY = "de/results/btw2025_kerg2.csv";
test(
  "Germany's file gives the constituency winners and the valid second votes",
  skipWithout(GERMANY),
  async () => {
    assert.deepEqual(countWinners(await importOfficialResult(GERMANY, { Stimme: "1" })), {
      CDU: 143,
      CSU: 47,
      AfD: 46,
      SPD: 45,
      GRÜNE: 12,
      "Die Linke": 6,
    });
    assert.equal(sumVotes(await importOfficialResult(GERMANY, { Stimme: "2" })), 49_649_512);
  },
);

const POLLBASE = "uk/polls/PollBase-Q4-2025.xlsx";
test("a workbook's chart sheets are skipped", skipWithout(POLLBASE), async () => {
  const names = (await readUserFiles(join(mirror, POLLBASE))).map(({ name }) => name.replace(/.*#/, ""));
  assert.ok(names.includes("19-24") && !names.includes("Monthly chart"), names.join());
});
