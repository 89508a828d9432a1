// Invented tables in the layouts that electoral commissions, archives, pollsters and markets publish.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { sendRequest } from "../../web/engine/engine.ts";
import { startEngine } from "../../web/engine/node.ts";
import { convertTables, importTables, type TableSet } from "../support/tables.ts";

const engine = await startEngine({ threads: 1 });
after(() => engine.close());

const toCsv = (...rows: string[]) => `${rows.join("\n")}\n`;
const EARLIER = toCsv("ward,Red,Blue", "Abbey,1200,900", "Bridge,700,990");
const SEVEN_WARDS = toCsv(
  "ward,Red,Blue",
  ...Array.from({ length: 7 }, (_, index) => `Ward ${index},1200,900`),
);

async function importCleanly(tables: TableSet, draft = {}) {
  const election = await importTables(engine, tables, {}, draft);
  assert.equal(election.errors, "");
  return election;
}
const importResult = (...rows: string[]) => importCleanly({ "2025.csv": toCsv(...rows) });
const importPolls = async (...rows: string[]) =>
  (await importCleanly({ "earlier.csv": EARLIER, "polls.csv": toCsv(...rows) })).polls;

test("counters, totals and the electorate are found by arithmetic in an unknown language", async () => {
  const { partyNames, winners } = await importResult(
    "Rhif,Etholaeth,Etholwyr,Coch,Glas,Gwyrdd,Dilys,Canran",
    "1,Abbey,9001,1203,904,311,2418,26.9",
    "2,Bridge,8002,701,993,402,2096,26.2",
    "3,Castle,7003,1011,1002,99,2112,30.2",
  );
  assert.deepEqual(partyNames, ["Coch", "Glas", "Gwyrdd"]);
  assert.deepEqual(winners, { Abbey: "Coch", Bridge: "Glas", Castle: "Coch" });
});

test("a total is found beyond other columns, and where minor parties are omitted", async () => {
  const apart = await importResult(
    "ward,Red,Blue,Green,Gwag,Dilys,Etholwyr",
    "Abbey,1203,904,311,7,2418,9001",
    "Bridge,701,993,402,12,2096,8002",
  );
  assert.deepEqual(apart.winners, { Abbey: "Red", Bridge: "Blue" });
  const rows = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (i) => `Ward ${"ABCDEFGH"[i]},${9000 + 37 * i},${2450 + 13 * i * i},${1200 + 9 * i * i},904,311`,
  );
  const omitted = await importResult("ward,Etholwyr,Dilys,Red,Blue,Green", ...rows);
  assert.deepEqual(omitted.partyNames, ["Blue", "Green", "Red"]);
});

test("a large electorate is not a seat's electoral votes", async () => {
  const { tables } = await importResult(
    "constituency,electors,party,votes",
    "Abbey,9000,Red,1200",
    "Abbey,9000,Blue,900",
    "Bridge,8000,Red,700",
    "Bridge,8000,Blue,990",
  );
  assert.deepEqual(
    tables.seats?.map(({ weight = "1" }) => weight),
    ["1", "1"],
  );
});

test("a state is a region where another column divides its candidates", async () => {
  const { winners } = await importResult(
    "state,parlimen,name,party,votes,result",
    ...["Abbey", "Bridge", "Castle", "Docks"].flatMap((ward, i) => [
      `${i < 2 ? "North" : "South"},${ward},Ann ${ward},Red,1200,won`,
      `${i < 2 ? "North" : "South"},${ward},Bob ${ward},Blue,90,${i === 0 ? "lost_deposit" : "lost"}`,
    ]),
  );
  assert.deepEqual(winners, { Abbey: "Red", Bridge: "Red", Castle: "Red", Docks: "Red" });
  const namesakes = await importResult(
    "state,constituency,party,votes",
    ...["North,Abbey", "South,Abbey", "West,Bridge"].flatMap((seat) => [`${seat},Red,12`, `${seat},Blue,9`]),
  );
  assert.deepEqual(Object.keys(namesakes.winners), ["Abbey (North)", "Abbey (South)", "Bridge"]);
});

test("numbered constituencies are told apart by their department", async () => {
  const { winners } = await importResult(
    "Libellé du département,Libellé de la circonscription,Nuance 1,Voix 1,Nuance 2,Voix 2",
    "Nord,1ère circonscription,Red,1200,Blue,900",
    "Nord,2ème circonscription,Red,700,Blue,990",
    "Sud,1ère circonscription,Blue,1000,Red,800",
  );
  assert.deepEqual(Object.values(winners), ["Red", "Blue", "Blue"]);
});

test("rows of rejected ballots or registered voters are skipped, whichever column says so", async () => {
  const { votes } = await importResult(
    "district,category,party,votes",
    ",Registered voters,,9000",
    "Abbey,Valid,Red,1200",
    "Abbey,Valid,Blue,900",
    "Abbey,Rejected,,16",
    "Bridge,Valid,Red,700",
    "Bridge,Valid,Blue,990",
  );
  assert.deepEqual(votes, { Abbey: "Red 1200, Blue 900", Bridge: "Red 700, Blue 990" });
});

test("two-candidate votes beside first preferences decide the seat", async () => {
  const earlier = toCsv(
    "electorate,party,primary votes,2CP votes",
    "Abbey,Red,1200,1560",
    "Abbey,Blue,1350,1440",
    "Abbey,Green,450,",
    "Bridge,Red,700,700",
    "Bridge,Blue,990,990",
  );
  const { winners } = await importCleanly({ "earlier.csv": earlier }, { counting: "preferential" });
  assert.deepEqual(winners, { Abbey: "Red", Bridge: "Blue" });
});

test("bilingual party names keep their first language, and match the polls' acronyms", async () => {
  const { partyNames, polls } = await importCleanly({
    "earlier.csv": toCsv(
      "ward,party,votes",
      "Abbey,Scarlet/Écarlate,1200",
      "Abbey,Blue Wave/Vague bleue,900",
      "Bridge,Scarlet/Écarlate,700",
      "Bridge,Blue Wave/Vague bleue,990",
    ),
    "polls.csv": toCsv("firm,date,SPC,BW", "A,2030-04-01,52,48"),
  });
  assert.deepEqual(partyNames, ["Blue Wave", "Scarlet"]);
  assert.deepEqual(polls, ["A 2030-04-01 Blue Wave 48, Scarlet 52"]);
});

test("a published average and an election's result are not polls", async () => {
  const polls = await importPolls(
    "Poll,Date,Sample,Reds (R),Blues (B)",
    "Poll Average,2030-04-03,--,45,43",
    "A,2030-04-02,n=1400,46,42",
    "A,2026-02-23,Landtagswahl,50,50",
  );
  assert.deepEqual(polls, ["A 2030-04-02 1400 Blue 42, Red 46"]);
});

test("fieldwork with no year takes it from the date of publication", async () => {
  const polls = await importPolls(
    "Datum;Red;Blue;Befragte;Zeitraum",
    "21.03.2021;47;44;O • 2.004;17.03.–20.03.",
    "02.01.2019;46;45;T • 1.305;27.12.–30.12.",
  );
  assert.deepEqual(polls, [
    "Unnamed 2018-12-30 1305 Blue 45, Red 46",
    "Unnamed 2021-03-20 2004 Blue 44, Red 47",
  ]);
});

test("a market's title names its seat", async () => {
  const [odds, results] = await convertTables({
    "odds.csv": toCsv(
      "Market,Contract,Last Trade Price",
      ...["Abbey", "Bridge"].flatMap((ward) => [
        `Which party will win ${ward}?,Red,$0.80`,
        `Which party will win ${ward}?,Blue,$0.20`,
      ]),
    ),
    "results.csv": toCsv("ward,winner", "Abbey,Red", "Bridge,Blue"),
  });
  const { value } = await sendRequest(engine, "odds", { odds, bets: false, marking: { results } });
  assert.deepEqual([value.scores.seats, value.scores.wrong], [2, 1]);
});

test("a row of units is skipped, and full-width digits are read", async () => {
  const { votes } = await importResult(
    "ward,Red,Blue",
    ",votes,votes",
    "Abbey,１２００,900",
    "Bridge,700,990",
  );
  assert.deepEqual(votes, { Abbey: "Red 1200, Blue 900", Bridge: "Red 700, Blue 990" });
});

test("a table of seats and parties alone lists the candidates", async () => {
  const candidates = toCsv("ward,party", "Abbey,Red", "Abbey,Blue", "Bridge,Red", "Bridge,Blue");
  const { tables } = await importCleanly({ "2025.csv": EARLIER, "list.csv": candidates });
  assert.deepEqual(
    tables.candidates.map(({ party }) => party),
    ["red", "blue", "red", "blue"],
  );
});

test("a poll's heading may name the candidate before the party, and its undecided in Spanish", async () => {
  const [poll] = await importPolls(
    "pollster,end,Ann Tarn Red,Bo Lind Blue,NS/NC",
    "Acme,2026-01-05,41,39,20",
  );
  assert.equal(poll, "Acme 2026-01-05 Blue 39, Red 41");
});

test("polls of seats are not read as shares", async () => {
  const polls = toCsv("pollster,end,Red,Blue", "Acme,2026-01-05,3,4", "Bolt,2026-01-06,5,2");
  const { errors } = await importTables(engine, { "2025.csv": SEVEN_WARDS, "polls.csv": polls });
  assert.match(errors, /add up to 7, the number of seats/);
});

test("one projection of seats among polls is left out", async () => {
  const polls = toCsv("pollster,end,Red,Blue", "Acme,2026-01-05,3,4", "Bolt,2026-01-06,48,52");
  const election = await importCleanly({ "2025.csv": SEVEN_WARDS, "polls.csv": polls });
  assert.deepEqual(election.polls, ["Bolt 2026-01-06 Blue 52, Red 48"]);
});

test("by-elections and history are recognised, and are not results or polls", async () => {
  const { tables } = await importCleanly({
    "2025.csv": SEVEN_WARDS,
    "by-elections.csv": toCsv(
      "ward,date,party,votes",
      "Ward 1,2026-01-08,Red,400",
      "Ward 1,2026-01-08,Blue,600",
    ),
    "past.csv": toCsv("date,Red,Blue,government", "2017-05-04,52,48,Red", "2021-05-06,47,53,Blue"),
  });
  assert.deepEqual([tables.byelections.length, tables.history.length, tables.polls?.length ?? 0], [2, 2, 0]);
});

test("polls with a total for the government are not history", async () => {
  assert.equal((await importPolls("date,Red,Blue,Government", "2026-01-05,52,48,52")).length, 1);
});

test("the last of two results is found by a two-digit year, or else named in a warning", async () => {
  const older = toCsv("ward,Red,Blue", "Abbey,500,900", "Bridge,700,600");
  assert.equal((await importCleanly({ "ge19.csv": older, "ge23.csv": EARLIER })).winners.Abbey, "Red");
  const { warnings } = await importCleanly({ "first.csv": older, "second.csv": EARLIER });
  assert.match(warnings, /first\.csv: taken to be the last election/);
});

test("a party's candidates with unequal votes draw a warning", async () => {
  const rows = ["Abbey,Ann Tarn,Red,900", "Abbey,Bo Lind,Red,200", "Abbey,Cy Moss,Blue,950"];
  const { warnings } = await importResult(
    "ward,candidate,party,votes",
    ...rows,
    "Bridge,Di Holt,Red,700",
    "Bridge,Ed Voss,Blue,600",
  );
  assert.match(warnings, /several candidates in many seats/);
});

test("other figures beside a wide result's votes are not parties", async () => {
  const votes = Array.from({ length: 14 }, (_, i) => [
    9001 + 613 * (i % 5),
    8003 + 917 * (i % 4),
    7507 + 1301 * (i % 3),
  ]);
  const extraColumns = {
    "Coch+Gwyrdd": ([red, , green]) => red + green,
    "Coch-Glas": ([red, blue]) => red - blue,
    Mwyafrif: (row) =>
      row.toSorted((a, b) => b - a).reduce((first, second, index) => (index === 1 ? first - second : first)),
    "Winning votes,Runner-up votes": (row) => row.toSorted((a, b) => b - a).slice(0, 2),
    "Male voters,Female voters": ([red, blue]) => [red + 77, blue + 5001],
    "Total,Drwy'r post": ([red, blue, green], index) => [red + blue + green, 4000 + 37 * index],
  };
  for (const [headings, compute] of Object.entries(extraColumns)) {
    const rows = votes.map((row, index) => `Ward ${index},${row},${compute(row, index)}`);
    const { partyNames } = await importResult(`ward,Coch,Glas,Gwyrdd,${headings}`, ...rows);
    assert.deepEqual(partyNames, ["Coch", "Glas", "Gwyrdd"], headings);
  }
});

test("a poll's changes and refusals are not parties", async () => {
  const { partyNames } = await importCleanly({
    "earlier.csv": EARLIER,
    "polls.csv": toCsv("pollster,date,Red,+/-,Blue,+/-,Would not say", "Acme,2024-02-01,48,1,44,2,6"),
  });
  assert.deepEqual(partyNames, ["Blue", "Red"]);
});

test("a new election has one party for a name with or without its article, plural or the word party", async () => {
  const rows = ["Red", "Red", "Red Party", "The Reds"].flatMap((label, i) => [
    `Ward ${i},${label},900`,
    `Ward ${i},Blue,700`,
  ]);
  assert.deepEqual((await importResult("ward,party,votes", ...rows)).partyNames, ["Blue", "Red"]);
});

test("a by-election among the results is not taken for another seat", async () => {
  const formatRows = (ward: string, date: string) => [`${ward},Red,900,${date}`, `${ward},Blue,700,${date}`];
  const rows = ["Abbey", "Bridge", "Castle", "Docks", "Grove"].flatMap((ward) =>
    formatRows(ward, "2022-05-05"),
  );
  const text = toCsv("ward,party,votes,date", ...rows, ...formatRows("Abbey", "2024-02-01"));
  assert.match(
    (await importTables(engine, { "2022.csv": text })).errors,
    /more than one of "2022-05-05" and "2024-02-01"/,
  );
});

test("a later table of polls in the same file is read by its own headings", async () => {
  const expected = await importPolls(
    "pollster,end,sample,Red,Blue,Gold",
    "Acme,2025-03-01,1000,55,45,",
    "Bolt,2025-04-01,900,50,35,15",
    "Cask,2025-05-01,800,52,48,",
  );
  const sections = [
    "pollster,end,sample,Red,Blue",
    "Acme,2025-03-01,1000,55,45",
    "",
    "pollster,end,sample,Blue,Gold,Red",
    "Bolt,2025-04-01,900,35,15,50",
    "pollster,end,sample,Red,Blue",
    "Cask,2025-05-01,800,52,48",
  ];
  assert.deepEqual(await importPolls(...sections), expected);
});

test("under any heading, a column of regions, subgroups or ballots is not ignored", async () => {
  const earlier = toCsv("ward,region,Red,Blue", "Abbey,North,1200,900", "Bridge,South,700,990");
  const importRows = (heading: string, first: string, second: string) =>
    importTables(engine, {
      "earlier.csv": earlier,
      "polls.csv": toCsv(
        `pollster,end,sample,Red,Blue,${heading}`,
        `Acme,2025-03-01,1000,55,45,${first}`,
        `Acme,2025-03-01,400,30,70,${second}`,
      ),
    });
  assert.deepEqual(
    (await importRows("coverage", "National", "North")).polls,
    (await importRows("area", "National", "North")).polls,
  );
  assert.equal((await importRows("group", "All", "Men")).polls.length, 1);
  assert.match(
    (await importRows("type", "Constituency", "List")).errors,
    /more than one of "Constituency" and "List"/,
  );
});

test("a party that stands only in a long table's last seats is kept beside a total", async () => {
  const rows = Array.from({ length: 110 }, (_, i) => {
    const votes = [9001 + 7 * i, 8003 + 11 * i, 1507, i < 105 ? 0 : 12_001];
    return `Ward ${i},${votes},${votes.reduce((sum, count) => sum + count)}`;
  });
  assert.ok((await importResult("ward,Coch,Glas,Gwyrdd,Ynys,Total", ...rows)).partyNames.includes("Ynys"));
});

test("an earlier result is not read from the columns of the election's own year", async () => {
  const tables = {
    "result.csv": toCsv(
      "ward,Red 2020,Blue 2020,Red 2024,Blue 2024",
      "Abbey,901,702,503,804",
      "Bridge,601,802,703,504",
    ),
  };
  assert.equal((await importCleanly(tables, { date: "2024-05-02" })).votes.Abbey, "Red 901, Blue 702");
  assert.equal((await importCleanly(tables, { date: "2028-05-04" })).votes.Abbey, "Red 503, Blue 804");
});

test("a file of two-candidate counts adds to the first preferences of its year", async () => {
  const { winners, votes, warnings } = await importCleanly(
    {
      "tcp-2025.csv": toCsv(
        "ward,party,votes",
        "Abbey,Red,480",
        "Abbey,Blue,520",
        "Bridge,Red,600",
        "Bridge,Blue,400",
      ),
      "primary-2025.csv": toCsv("ward,Red,Blue,Green", "Abbey,450,400,150", "Bridge,550,350,100"),
    },
    { counting: "preferential" },
  );
  assert.deepEqual(winners, { Abbey: "Blue", Bridge: "Red" });
  assert.equal(votes.Abbey, "Red 450, Blue 400, Green 150");
  assert.equal(warnings, "");
});

test("states are the regions where another column divides them", async () => {
  const rows = ["North,N1", "North,N2", "South,S1", "South,S2"].flatMap((seat) => [
    `${seat},Red,600`,
    `${seat},Blue,400`,
  ]);
  const { tables } = await importResult("state,constituency,party,votes", ...rows);
  assert.deepEqual(
    tables.seats.map(({ region }) => region),
    ["north", "north", "south", "south"],
  );
});

test("dotted initials and a year may be parts of parties' names", async () => {
  const { votes } = await importResult(
    "ward,P.S.O.E. Votes,I.U. Votes,Forward 2019 Votes",
    "Abbey,1203,904,311",
    "Bridge,701,993,402",
  );
  assert.equal(votes.Abbey, "PSOE 1203, IU 904, Forward 311");
});

test("two-candidate counts of another year do not join the last result", async () => {
  const { winners } = await importCleanly(
    {
      "tcp-2021.csv": toCsv(
        "ward,party,votes",
        "Abbey,Red,480",
        "Abbey,Blue,520",
        "Bridge,Red,400",
        "Bridge,Blue,600",
      ),
      "primary-2025.csv": toCsv("ward,Red,Blue,Green", "Abbey,550,300,150", "Bridge,550,350,100"),
    },
    { counting: "preferential" },
  );
  assert.deepEqual(winners, { Abbey: "Red", Bridge: "Red" });
});

test("parties' names beneath a merged heading of another question are not their votes", async () => {
  const polls = await importPolls(
    "firm,end,Red,Blue,Preferred PM,",
    ",,,,Red,Blue",
    "Acme,2026-05-07,55,45,30,55",
    "Acme,2026-05-17,54,46,31,52",
  );
  assert.equal(polls[0], "Acme 2026-05-07 Blue 45, Red 55");
});

test("one exact sum of large figures shows a total, in a row or a column", async () => {
  const rows = ["Coch,1964474", "Glas,1330325", "Gwyrdd,437050", "Dilys,3731849", "Blank,61003"];
  const long = await importResult(
    "ward,party,votes",
    ...rows.map((row) => `Abbey,${row}`),
    "Bridge,Coch,7",
    "Bridge,Glas,5",
  );
  assert.deepEqual(long.partyNames, ["Coch", "Glas", "Gwyrdd"]);
  const wide = await importResult(
    "ward,Bwriwyd,Invalid,Valid,Coch,Glas,Gwyrdd",
    "Abbey,3792852,61003,3731849,1964474,1330325,437050",
  );
  assert.deepEqual(wide.partyNames, ["Coch", "Glas", "Gwyrdd"]);
});

test("a party's column may be headed with a word that heads other figures", async () => {
  for (const name of ["FrP", "Progress", "Change", "Change UK", "Law and Order"]) {
    const { partyNames, polls } = await importCleanly({
      "2025.csv": toCsv(`ward,Red,${name},Blue`, "Abbey,1203,904,411", "Bridge,701,993,402"),
      "polls.csv": toCsv(`pollster,end,Red,Blue,${name}`, "Acme,2026-03-01,40,25,35"),
    });
    assert.deepEqual(partyNames, ["Blue", name, "Red"]);
    assert.ok(polls[0].includes(`${name} 35`), polls[0]);
  }
  for (const heading of ["Working age", "Net change", "Declaration order", "Change"]) {
    const rows = ["Abbey,50.2,3.1,30.2,19.6", "Bridge,22.0,1.2,61.0,17.0"];
    assert.deepEqual((await importResult(`ward,Red,${heading},Blue,Green`, ...rows)).partyNames, [
      "Blue",
      "Green",
      "Red",
    ]);
  }
  const { partyNames } = await importResult(
    "ward,Red,Red change,Blue,Blue change,Green",
    "Abbey,1203,104,904,211,311",
    "Bridge,701,93,993,102,402",
  );
  assert.deepEqual(partyNames, ["Blue", "Green", "Red"]);
});

test("an unnamed candidate's row that is repeated exactly is refused", async () => {
  const rows = ["ward,party,votes", "Abbey,Red,1210", "Abbey,Blue,840", "Abbey,Blue,840"];
  const { errors } = await importTables(engine, { "2025.csv": toCsv(...rows) }, {}, {});
  assert.match(errors, /row 4: repeats row 3/);
});

test("a longer label for the other parties is not a party", async () => {
  for (const label of ["Övriga anmälda partier", "Other registered parties", "Overige partijen"]) {
    const election = await importResult(`ward,Red,Blue,${label}`, "Abbey,1203,904,311", "Bridge,701,993,402");
    assert.equal(JSON.parse(election.files[0].text).parties.find(({ name }) => name === label).kind, "other");
  }
});

test("a row for the nation is found by its seats in a table of percentages", async () => {
  const rows = ["A,36,52.4,47.6", "B,24,40.9,59.1", "C,19,61.2,38.8", "D,9,45.0,55.0"];
  const importNation = (row: string) =>
    importCleanly({ "2025.csv": toCsv("district,weight,Red,Blue", ...rows, row) });
  assert.deepEqual(Object.keys((await importNation("Norland,88,50.4,49.6")).winners), ["A", "B", "C", "D"]);
  assert.ok("Capital" in (await importNation("Capital,88,70.4,29.6")).winners);
});

test("S beside % under each party is its seats", async () => {
  const { partyNames, winners } = await importResult(
    "Constituency,Red,,Blue,,Teal,",
    ",%,S,%,S,%,S",
    "Abbey,50.2,7,30.2,4,19.6,2",
    "Bridge,22.0,3,61.0,8,17.0,2",
  );
  assert.deepEqual(partyNames, ["Blue", "Red", "Teal"]);
  assert.deepEqual(winners, { Abbey: "Red", Bridge: "Blue" });
});
