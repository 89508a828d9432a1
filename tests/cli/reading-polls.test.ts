// Tables of polls that are easy to misread.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runCliJson } from "../support/cli.ts";
import { createElection } from "../support/elections.ts";
import { convertTables, importTables, readTableFixture } from "../support/tables.ts";
import {
  EARLIER,
  engine,
  getImportErrors,
  importCleanly,
  importFixture,
  importPolls,
  toCsv,
} from "../support/ward-tables.ts";

test("a poll's rows are found in any order, by the candidate's party", async () => {
  assert.deepEqual((await importFixture("candidate-party-column")).polls, [
    "Gazette 2030-04-24 1000 Blue 50, Red 45",
    "Town Panel 2030-04-28 800 Blue 46, Red 49",
    "Survey House 2030-04-29 700 Blue 53, Red 42",
  ]);
  assert.deepEqual((await importFixture("long-polls-two-questions")).polls, [
    "Gazette 2030-04-24 1000 Blue 51, Red 46",
    "Town Panel 2030-04-28 800 Blue 51, Red 44",
  ]);
  const { polls } = await importPolls(
    "pollster,end,question_id,stage,answer,party_name,pct|A,2030-04-01,1,general,Tarn,Red,40|B,2030-04-02,2,general,Tarn,Red,41|" +
      "A,2030-04-01,3,primary,Tarn,Red,70|A,2030-04-01,3,primary,Mere,Red,30|B,2030-04-02,2,general,Don't know,,9|" +
      "B,2030-04-02,2,general,Weir,Blue,50|A,2030-04-01,1,general,Weir,Blue,52",
  );
  assert.deepEqual(polls, ["A 2030-04-01 Blue 52, Red 40", "B 2030-04-02 Blue 50, Red 41"]);
});

test("one survey counts once, by its likely voters", async () => {
  assert.deepEqual((await importFixture("likely-and-registered-voters")).polls, [
    "Gazette 2030-04-24 1150 Blue 50, Red 46",
    "Town Panel 2030-04-28 760 Blue 51, Red 45",
  ]);
  const { polls } = await importPolls(
    "pollster,end,sample,Red,Blue|A,2030-04-01,900 (LV),46,50|A,2030-04-01,1200 (RV),40,44",
  );
  assert.deepEqual(polls, ["A 2030-04-01 900 Blue 50, Red 46"]);
});

test("a poll's extra columns are not parties", async () => {
  const counter = await importFixture("extra-column-as-party");
  assert.deepEqual([counter.partyNames, counter.polls.length], [["Blue", "Red"], 4]);
  assert.equal(counter.polls[0], "Gazette 2029-11-20 1000 Blue 52, Red 48");
  const sample = await importFixture("n-as-party");
  assert.deepEqual([sample.partyNames, sample.polls.length], [["Blue", "Red"], 3]);
  assert.equal(sample.polls[1], "Town Panel 2030-04-14 1500 Blue 52.8, Red 47.2");
  const { partyNames, polls } = await importPolls(
    "pollster,end,Red,Blue,Teal,Gov,NumDays,Befragte|A,2030-04-01,40,45,9,49,3,1000|B,2030-04-02,41,44,8,49,5,1100",
  );
  assert.deepEqual(
    [partyNames, polls[0]],
    [["Blue", "Red", "Teal"], "A 2030-04-01 1000 Blue 45, Red 40, Teal 9"],
  );
});

test("a party that only the polls have is added, or questioned if it may be renamed", async () => {
  const folder = await Promise.all(
    Object.entries(readTableFixture("new-party-leads-polls/riverton")).map(async ([name, bytes]) =>
      name.endsWith(".json") ? { name, text: bytes.toString() } : (await convertTables({ [name]: bytes }))[0],
    ),
  );
  const fixture = await importTables(engine, {}, {}, { folder });
  assert.match(fixture.polls[0] ?? "", /Nova 45/);
  assert.equal(fixture.tables.candidates?.filter(({ party }) => party === "nova").length, 7);
  const base = { folder: (await importCleanly({ "earlier.csv": EARLIER })).files };
  const long = toCsv(
    "pollster,end,party,share|A,2030-04-01,Red,30|A,2030-04-01,Blue,30|A,2030-04-01,Dawn,40",
  );
  assert.deepEqual((await importTables(engine, { "polls.csv": long }, {}, base)).polls, [
    "A 2030-04-01 Blue 30, Dawn 40, Red 30",
  ]);
  const renamed = await importTables(
    engine,
    { "polls.csv": toCsv("pollster,end,Red,Navy|A,2030-04-01,48,52") },
    {},
    base,
  );
  assert.match(renamed.errors, /--party "Navy=Blue"/);
});

test("polls are read with other languages' dates and words for missing", async () => {
  const { polls } = await importPolls(
    "Institut,Datum,Red,Blue|A,3. März 2030,40,k.A.|B,du 1er au 4 février 2030,41,Not Available|C,5 de enero de 2030,42 (+1),n.d.",
  );
  assert.deepEqual(polls, ["C 2030-01-05 Red 42", "B 2030-02-04 Red 41", "A 2030-03-03 Red 40"]);
  assert.deepEqual((await importPolls("firm,year,month,day,Red,Blue|A,2030,4,7,40,50")).polls, [
    "A 2030-04-07 Blue 50, Red 40",
  ]);
});

test("among past polls, one dated after today is left out", async () => {
  const polls = toCsv("pollster,end,Red,Blue|A,2020-04-01,40,50|B,2020-04-02,41,50|C,2120-04-03,42,50");
  const election = await importTables(
    engine,
    { "earlier.csv": EARLIER, "polls.csv": polls },
    {},
    { date: "2150-01-01" },
  );
  assert.equal(election.polls.length, 2);
  assert.match(election.warnings, /row 4.*after today/);
});

test("a table with most polls unreadable is rejected", async () => {
  const rows = [1, 2, 3, 4].map((day) => `|A,2030-04-0${day},400,500`).join("");
  const polls = toCsv(`pollster,end,Red,Blue|A,2030-03-01,40,50${rows}`);
  assert.match(
    await getImportErrors({ "earlier.csv": EARLIER, "polls.csv": polls }),
    /4 of its 5 polls cannot be read/,
  );
});

test("a small party that unscaled polls omit is within what they leave, but rescaled polls say nothing of it", () => {
  const result = ["seat,Red,Blue,Green,Teal", "A,420,320,190,70", "B,320,420,190,70"];
  const forecastTeal = (shares: string) => {
    const polls = [20, 21, 22, 23].map((day) => `Firm ${day},2026-05-${day},2000,${shares}`);
    const election = createElection({
      "2022.csv": result,
      "polls.csv": ["pollster,date,sample,Red,Blue,Green", ...polls],
    });
    const { parties } = runCliJson("forecast", election, "--sims", "1024");
    return parties.find(({ id }) => id === "teal").vote.mean;
  };
  assert.ok(forecastTeal("39,38,20") < 0.04);
  assert.ok(forecastTeal("40,39,21") > 0.06);
});

test("rows for age groups are not polls", async () => {
  const { polls } = await importPolls(
    "pollster,end,sample,Age,Red,Blue|Acme,2030-04-01,3000,All,52,48|Acme,2030-04-01,800,18-34,70,30|Acme,2030-04-01,900,65+,30,70",
  );
  assert.deepEqual(polls, ["Acme 2030-04-01 3000 Blue 48, Red 52"]);
});

test("a party called P does not make polls a forecast", async () => {
  const { polls } = await importCleanly({
    "earlier.csv": toCsv("ward,A,P|Abbey,1200,900|Bridge,700,990"),
    "table.csv": toCsv("pollster,end,A,P|Acme,2030-04-01,52,48"),
  });
  assert.deepEqual(polls, ["Acme 2030-04-01 A 52, P 48"]);
});

test("an alliance that is headed with its members is their joint figure", async () => {
  const { polls } = await importCleanly({
    "earlier.csv": toCsv("ward,Red,Blue,PL2050,Farm|Abbey,1200,900,200,150|Bridge,700,990,180,160"),
    "polls.csv": toCsv("pollster,end,Red,Blue,Third Way (PL2050-Farm)|Acme,2030-04-01,44,42,14"),
  });
  assert.deepEqual(polls, ["Acme 2030-04-01 Blue 42, PL2050 14, Red 44"]);
});

test("a base of 18+ is not an age group", async () => {
  const { polls } = await importPolls(
    "pollster,end,Base,Red,Blue|Acme,2030-04-01,18+,52,48|Bolt,2030-04-02,All adults,50,50",
  );
  assert.equal(polls.length, 2);
});
