// Wards with several members, in which each voter has as many votes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createTempDirectory, runCliJson } from "../support/cli.ts";
import { createElection } from "../support/elections.ts";

const OPTIONS = ["--sims", "1024", "--threads", "1"];
const HEADING = "ward,candidate,party,votes,elected";
const CANDIDATES = [
  "Abbey,Ann Tarn,Red,800,No",
  "Abbey,Bo Lind,Red,900,Yes",
  "Abbey,Cy Moss,Blue,1500,Yes",
  "Bridge,Di Holt,Red,700,Yes",
  "Bridge,Ed Voss,Red,690,Yes",
  "Bridge,Flo Reed,Red,650,Yes",
  "Bridge,Gus Park,Blue,400,No",
  "Castle,Hal Dunn,Red,500,No",
  "Castle,Ida Frey,Blue,600,Yes",
];
const HIGHEST_VOTES = [
  "ward,candidate,party,votes,weight",
  "Abbey,Bo Lind,Red,900,2",
  "Abbey,Cy Moss,Blue,1500,2",
  "Bridge,Di Holt,Red,700,3",
  "Bridge,Gus Park,Blue,400,3",
  "Castle,Hal Dunn,Red,500,1",
  "Castle,Ida Frey,Blue,600,1",
];
const forecastFrom = (rows: string[], ...options: string[]) =>
  runCliJson("forecast", createElection({ "2022.csv": rows }), ...OPTIONS, ...options);

test("a block vote gives the forecast of each party's highest vote, with or without its winners", () => {
  const expected = forecastFrom(HIGHEST_VOTES);
  const withoutWinners = [HEADING, ...CANDIDATES].map((row) => row.replace(/,\w+$/, ""));
  for (const rows of [[HEADING, ...CANDIDATES], withoutWinners]) {
    const { parties, seats } = forecastFrom(rows);
    assert.deepEqual({ parties, seats }, { parties: expected.parties, seats: expected.seats });
  }
});

test("a declared ward with split members goes to the highest vote, and not to the largest sum", () => {
  const path = join(createTempDirectory(), "declared.csv");
  writeFileSync(path, [HEADING, ...CANDIDATES.slice(0, 3).toReversed(), ""].join("\n"));
  assert.equal(forecastFrom(HIGHEST_VOTES, "--declared", path).seats[0].win.blue, 1);
});
