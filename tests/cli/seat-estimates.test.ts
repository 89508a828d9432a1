// Pollsters' seat estimates, on an invented election whose seats were all alike last time.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sendRequest } from "../../web/engine/engine.ts";
import { startEngine } from "../../web/engine/node.ts";
import { resolveElection } from "../../web/library/built-in.ts";
import { makeEdition } from "../../web/publish/edition.ts";
import { createTempDirectory, runCli, runCliJson } from "../support/cli.ts";
import { assertNear } from "../support/scores.ts";

const SEAT_NAMES = ["Ash", "Birch", "Cedar", "Dale", "Elm", "Fir", "Glen", "Holt"];

/** Red's share is `level` percent, plus `gap` in the first half of the seats and minus `gap` in the rest. */
function formatEstimates(level: number, gap: number): string {
  const rows = SEAT_NAMES.map((seat, index) => {
    const red = level + (index < SEAT_NAMES.length / 2 ? gap : -gap);
    return `${seat},${red},${100 - red}`;
  });
  return ["seat,Red,Blue", ...rows].join("\n");
}

/** Returns the path of a new election directory, and the warnings of making it. */
function createElection(estimates: Record<string, string>, parameters?: object) {
  const root = createTempDirectory();
  const tables = {
    "earlier.csv": [
      "seat,party,votes",
      ...SEAT_NAMES.map((seat) => `${seat},Red,5010\n${seat},Blue,4990`),
    ].join("\n"),
    "polls.csv": "pollster,end,sample,Red,Blue\nAcme,2030-04-01,1000,50,50\nApex,2030-05-07,1000,50,50",
    ...estimates,
  };
  for (const [name, text] of Object.entries(tables)) writeFileSync(join(root, name), `${text}\n`);
  const directory = join(root, "election");
  const paths = Object.keys(tables).map((name) => join(root, name));
  const { status, stdout, stderr } = runCli("new", directory, ...paths, "--date", "2030-05-09");
  assert.equal(status, 0, stderr);
  if (parameters) writeFileSync(join(directory, "parameters.json"), JSON.stringify(parameters));
  return { directory, warnings: stdout + stderr };
}

const engine = await startEngine({ threads: 1 });

async function openDirectory(directory: string): Promise<string> {
  await sendRequest(engine, "open", { election: directory, ...(await resolveElection(directory)) });
  return directory;
}

async function requestForecast(election: string, setup = {}) {
  return (await sendRequest(engine, "forecast", { setup: { election, sims: 2000, ...setup } })).value;
}

/** The change that the estimates make to Red's expected share in the first seat. */
async function getEstimateStep(election: string, setup = {}): Promise<number> {
  const { value } = await sendRequest(engine, "seat", {
    setup: { election, sims: 512, ...setup },
    seat: "Ash",
  });
  const red = value.candidates.find(({ party }) => party === "red");
  return red?.why.find(({ label }) => label === "Pollsters' seat estimates")?.change ?? 0;
}

const single = await openDirectory(
  createElection({ "acme-mrp-2030-05-07.csv": formatEstimates(56, 10) }).directory,
);
const priorParameters = { format: 2, seats: { estimate_common_variance: 0.5 } };

test("one estimate without a record counts as much as the model, and supplies no national level", async () => {
  const { directory } = createElection(
    { "acme-mrp-2030-05-07.csv": formatEstimates(56, 10) },
    priorParameters,
  );
  const election = await openDirectory(directory);
  assertNear(await getEstimateStep(election), 0.05, 0.003);
  const [used, unused] = [
    await requestForecast(election),
    await requestForecast(election, { without: ["seat-estimates"] }),
  ];
  assertNear(used.parties[0].vote.mean, unused.parties[0].vote.mean, 0.002);
  assert.match(used.basis, /estimates from acme-mrp-2030-05-07/);
});

test("an estimate has no effect before its date or when switched off", async () => {
  assert.ok((await getEstimateStep(single)) > 0.02);
  assert.equal(await getEstimateStep(single, { as_of: "2030-05-06" }), 0);
  assert.equal(await getEstimateStep(single, { without: ["seat-estimates"] }), 0);
});

test("the pattern is carried to a national vote that the user sets", async () => {
  const { seats } = await requestForecast(single, { scenario: { votes: [{ party: "red", share: 0.47 }] } });
  assert.ok(seats[0].win.red > seats[7].win.red + 0.3, JSON.stringify(seats));
});

test("of two pollsters who disagree, the later or the one with the better record prevails", async () => {
  const tables = {
    "acme-mrp-2030-04-01.csv": formatEstimates(50, -10),
    "apex-mrp-2030-05-07.csv": formatEstimates(50, 10),
  };
  assert.ok((await getEstimateStep(await openDirectory(createElection(tables).directory))) > 0.01);
  const parameters = { format: 2, seats: { pollster_variances: { "acme mrp": 0.05 } } };
  assert.ok(
    (await getEstimateStep(await openDirectory(createElection(tables, parameters).directory))) < -0.01,
  );
});

test("a pollster's later release replaces its earlier one", async () => {
  const { directory } = createElection({
    "acme-mrp-2030-04-20.csv": formatEstimates(40, -20),
    "acme-mrp-2030-05-07.csv": formatEstimates(56, 10),
  });
  assert.equal(await getEstimateStep(await openDirectory(directory)), await getEstimateStep(single));
});

test("an undated estimate is named as unused", () => {
  assert.match(
    createElection({ "acme-mrp.csv": formatEstimates(50, 10) }).warnings,
    /acme-mrp.csv.*no publication date/,
  );
});

test("a published edition gives the same forecasts on every date, without the estimates' own figures", async () => {
  const { directory } = createElection({
    "acme-mrp-2030-04-20.csv": formatEstimates(47.31, 4),
    "apex-mrp-2030-05-07.csv": formatEstimates(53.17, 9),
  });
  const days = ["2030-04-19", "2030-04-25", "2030-05-08"];
  const listForecasts = (election: string) =>
    Promise.all(days.map(async (as_of) => (await requestForecast(election, { as_of })).seats));
  const expected = await listForecasts(await openDirectory(directory));
  assert.notDeepEqual(
    expected[1],
    (await requestForecast(directory, { as_of: days[1], without: ["seat-estimates"] })).seats,
  );

  const edition = await makeEdition(engine, directory);
  assert.equal(edition.withheld.length, 2);
  for (const packed of [edition.full, edition.lean]) {
    assert.ok(!packed.includes("0.5131") && !packed.includes("0.6217"));
    await sendRequest(engine, "open", { election: "published", packed });
    assert.deepEqual(await listForecasts("published"), expected);
  }

  const [path, saved] = ["edition.hustings.json", "saved"].map((name) => join(createTempDirectory(), name));
  writeFileSync(path, edition.full);
  runCliJson("new", saved, "--from", path);
  assert.match(readFileSync(join(saved, "election.json"), "utf8"), /"pooled"/);
  assertNear(await getEstimateStep(await openDirectory(saved)), await getEstimateStep(directory), 1e-3);
});

test("the league table marks an estimate that was also an input", async () => {
  const getRow = async (setup: object) =>
    (await sendRequest(engine, "score", { setup: { election: single, sims: 512, ...setup } })).value.league
      .rows[0];
  assert.deepEqual([(await getRow({})).model_input, (await getRow({})).mark], [true, "+"]);
  assert.equal((await getRow({ without: ["seat-estimates"] })).model_input, false);
  const earlier = await getRow({ as_of: "2030-05-01" });
  assert.deepEqual([earlier.model_input, earlier.published_later], [false, true]);
});
