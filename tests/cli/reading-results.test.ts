// Tables of results that are easy to misread.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readTableFixture } from "../support/tables.ts";
import {
  assertExpectedScore,
  assertResultIsRead,
  getImportErrors,
  importCleanly,
  importFixture,
  importResult,
  toCsv,
  WINNERS,
} from "../support/ward-tables.ts";

test("rows that are not candidates win nothing", async () => {
  const fixture = await importFixture("total-row-wins");
  assert.deepEqual([fixture.winners, fixture.partyNames], [WINNERS, ["Blue", "Red"]]);
  const labelled = await importResult(
    "ward,party,votes|Abbey,Red,12|Abbey,Blue,9|Abbey,None of the above,40|Abbey,Registered electors,99|" +
      "Bridge,Red,7|Bridge,Blue,9|Bridge,Ungültige Stimmen,30",
  );
  assert.deepEqual(labelled.votes, { Abbey: "Red 12, Blue 9", Bridge: "Red 7, Blue 9" });
  const unknownLanguage = await importResult(
    "ward,party,votes|Abbey,Red,1203|Abbey,Blue,904|Abbey,Cyfanswm,2107|Abbey,Etholwyr,5000|" +
      "Bridge,Red,701|Bridge,Blue,992|Bridge,Cyfanswm,1693|Bridge,Etholwyr,4000",
  );
  assert.deepEqual(unknownLanguage.partyNames, ["Blue", "Red"]);
});

test("a party with exactly half of the votes is not a total", async () => {
  const { winners } = await importResult(
    "ward,party,votes|Abbey,Red,500|Abbey,Blue,300|Abbey,Green,200|Bridge,Red,600|Bridge,Blue,400|Bridge,Green,200",
  );
  assert.deepEqual(winners, { Abbey: "Red", Bridge: "Red" });
});

test("columns and rows that sum others are not parties or seats", async () => {
  const { votes } = await importResult(
    "ward,Cyfanswm,Red,Blue|Abbey,2107,1203,904|Bridge,1694,701,993|North,3801,1904,1897|" +
      "Castle,2011,1010,1001|Docks,1402,800,602|South,3413,1810,1603",
  );
  assert.deepEqual(Object.keys(votes), ["Abbey", "Bridge", "Castle", "Docks"]);
  assert.equal(votes.Abbey, "Red 1203, Blue 904");
});

test("a candidate's rows are added over party lines, places and voting methods", async () => {
  await assertExpectedScore(readTableFixture("fusion-lines"));
  const rest = "|Abbey,A T,Red,x,9|Abbey,B W,Blue,x,1|Bridge,C M,Red,x,1|Bridge,D H,Blue,x,9";
  await assertResultIsRead(
    `ward,candidate,party,mode,votes|Castle,E F,Red,x,5|Castle,F B,Blue,x,8|Castle,E F,Red,y,5${rest}`,
  );
  const { votes } = await importResult(
    "ward,party,channel,votes|Abbey,Red,Postal,5|Abbey,Blue,Postal,9|Abbey,Red,In person,20|Abbey,Blue,In person,10|" +
      "Abbey,Red,Total,25|Abbey,Blue,Total,19|Bridge,Red,Postal,1|Bridge,Blue,Postal,2|Bridge,Red,In person,3|Bridge,Blue,In person,4",
  );
  assert.deepEqual(votes, { Abbey: "Red 25, Blue 19", Bridge: "Red 4, Blue 6" });
});

test("two candidates who share a surname are not added", async () => {
  const { winners } = await importResult(
    "ward,surname,first name,party,votes|Abbey,Tarn,Ann,Red,40|Abbey,Tarn,Bob,Green,30|Abbey,Weir,Cat,Blue,50",
  );
  assert.deepEqual(winners, { Abbey: "Blue" });
});

test("a saved election keeps its namesakes, and its polls of one firm and date", async () => {
  const { votes, polls } = await importCleanly({
    "earlier.csv": toCsv(
      "seat,party,candidate,votes,winner|Abbey,red,A T,40,blue|Abbey,green,A T,30,|Abbey,blue,B W,50,",
    ),
    "polls.csv": toCsv(
      "pollster,start,end,sample,red,blue|A,2030-04-01,2030-04-02,900,40,50|A,2030-04-01,2030-04-02,900,42,48",
    ),
  });
  assert.deepEqual([votes.Abbey, polls.length], ["red 40, green 30, blue 50", 2]);
});

test("the total of a candidate's vote columns is read", async () => {
  const { votes } = await importResult(
    "PC Name,Candidate,Party,Age,EVM Votes,Postal Votes,Total|Abbey,A T,Red,51,1100,100,1200|Abbey,B W,Blue,48,1150,20,1170|" +
      "Bridge,C M,Red,39,650,50,700|Bridge,D H,Blue,62,900,90,990",
  );
  assert.equal(votes.Abbey, "Red 1200, Blue 1170");
});

test("a table of several elections names the column that selects one", async () => {
  const rows = "|Abbey,X,Red,5|Abbey,X,Blue,9|Abbey,Y,Red,20|Abbey,Y,Blue,10";
  const years = `ward,year,party,votes${rows.replaceAll("X", "2022").replaceAll("Y", "2026")}`;
  assert.match(await getImportErrors({ "earlier.csv": toCsv(years) }), /--where "year=2026"/);
  assert.deepEqual((await importResult(years, { where: { year: "2022" } })).winners, { Abbey: "Blue" });
  assert.match(
    await getImportErrors({ "earlier.csv": toCsv(`ward,paper,party,votes${rows}`) }),
    /--where "paper=X"/,
  );
});

test("the last stage of a count decides it", async () => {
  await assertResultIsRead(
    "ward,stage,party,votes|Abbey,general,Red,9|Abbey,general,Blue,1|Bridge,primary,Red,99|Bridge,general,Red,1|Bridge,general,Blue,9|" +
      "Castle,runoff,Red,51|Castle,runoff,Blue,49|Castle,general,Red,40|Castle,general,Blue,55|Castle,general,Green,20",
  );
  await assertResultIsRead(
    "ward,party,Count 1,Count 2|Abbey,Red,9,|Abbey,Blue,1,|Bridge,Red,1,|Bridge,Blue,9,|Castle,Red,40,55|Castle,Blue,45,50|Castle,Green,20,Excluded",
  );
});

test("seats of one name or number in different regions stay apart", async () => {
  assert.deepEqual((await importFixture("same-name-seats-merged")).winners, {
    Abbey: "Red",
    "Newton (Northshire)": "Blue",
    "Newton (Southshire)": "Red",
    Docks: "Blue",
  });
  const numbered =
    "state,abbr,district,party,votes|Norland,NL,1,Red,9|Norland,NL,1,Blue,1|Norland,NL,2,Red,1|Norland,NL,2,Blue,9|Sudia,SU,0,Red,6|Sudia,SU,0,Blue,4|Sudia,SU,0,Green,1|Tor,TO,1,Red,1|Tor,TO,1,Blue,2";
  assert.deepEqual((await importResult(numbered)).winners, {
    "Norland 1": "Red",
    "Norland 2": "Blue",
    "Sudia 0": "Red",
    "Tor 1": "Blue",
  });
  await assertExpectedScore({
    "forecast.csv": toCsv("seat,Red,Blue|NL-01,0.8,0.2|NL-02,0.3,0.7|SU-AL,0.6,0.4"),
    "results.csv": toCsv(numbered),
  });
  const untitled = await importResult(
    "ward,shire,party,votes|Abbey,N,Red,2|Abbey,N,Blue,1|Newton,N,Red,1|Newton,N,Blue,2|Newton,S,Red,2|Newton,S,Blue,1",
  );
  assert.deepEqual(untitled.winners, { Abbey: "Red", "Newton (N)": "Blue", "Newton (S)": "Red" });
});

test("the seat is the column that groups the candidates", async () => {
  assert.deepEqual((await importFixture("candidate-name-as-seat")).winners, {
    "Abbey Ward": "Red",
    "Bridge Ward": "Blue",
    "Castle Ward": "Red",
  });
  const { winners } = await importResult(
    "Enw,Ardal,party,votes|A T,Abbey,Red,9|B W,Abbey,Blue,1|C M,Bridge,Red,1|D H,Bridge,Blue,9",
  );
  assert.deepEqual(winners, { Abbey: "Red", Bridge: "Blue" });
  assert.match(
    await getImportErrors({ "earlier.csv": toCsv("Name,party,votes|A T,Red,9|B W,Blue,1|C M,Red,1") }),
    /every seat has one candidate.*HEADING=seat/,
  );
});

test("compound and bilingual headings are understood", async () => {
  assert.deepEqual((await importFixture("votes-cast-and-post-label")).winners, {
    Abbey: "Red",
    Bridge: "Blue",
  });
  const { votes } = await importResult(
    "Electoral District Name/Nom de circonscription,Candidate/Candidat,Votes Obtained/Votes obtenus,Majority/Majorité|" +
      "Abbey,Ann Tarn ** Red Party/Parti Rouge,1200,300|Abbey,Bob Weir Blue/Bleu,900,|Bridge,Cat de Mere Red Party/Parti Rouge,700,|" +
      "Bridge,Dan Holt Blue/Bleu,990,290|Castle,Eve Fell Red Party/Parti Rouge,1010,10|Castle,Fay Beck Blue/Bleu,1000,",
  );
  assert.equal(votes.Bridge, "Red Party 700, Blue 990");
});

test("a party may be in brackets, in a block of columns, or under a seat that is named once", async () => {
  await assertResultIsRead(
    "ward,candidate,votes|Abbey,A T (Red),9|Abbey,B W (Blue),1|Bridge,C M (Red),1|Bridge,D H (Blue),9|Castle,E F (Red),6|Castle,F B (Blue),4",
  );
  await assertResultIsRead(
    "ward,Party 1,Votes 1,Party 2,Votes 2|Abbey,Red,9,Blue,1|Bridge,Blue,9,Red,1|Castle,Blue,4,Red,6",
  );
  await assertResultIsRead("ward,party,votes|Abbey,Red,9|,Blue,1|Bridge,Red,1|,Blue,9|Castle,Red,6|,Blue,4");
});

test("an unopposed candidate wins", async () => {
  await assertExpectedScore(readTableFixture("unopposed-seat"));
  for (const votes of ["", "Unopposed", "-1"])
    await assertResultIsRead(
      `ward,party,votes|Abbey,Red,${votes}|Bridge,Red,1|Bridge,Blue,9|Castle,Red,6|Castle,Blue,4`,
    );
});

test("a blank vote makes no walkover", async () => {
  const wide = await importResult("ward,Red,Blue|Abbey,,900|Bridge,700,990|Castle,1010,1000");
  for (const { winners, warnings, tables } of [await importFixture("blank-votes-walkover"), wide]) {
    assert.equal(winners.Abbey, "");
    assert.match(warnings, /Red's votes in Abbey are missing/);
    assert.ok(tables.candidates?.some(({ seat, party }) => seat === "Abbey" && party === "red"));
  }
});
