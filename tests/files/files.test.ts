import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { zipSync } from "fflate";
import { collectElectionFiles } from "../../web/files/election-directory.ts";
import { parseDelimitedText, toUserFile, toUserFiles } from "../../web/files/table.ts";
import { createWorkbook } from "../support/workbook.ts";

const bytes = (text: string) => new TextEncoder().encode(text);

test("any separator, line end or quoting gives the same cells", async () => {
  for (const text of [
    'seat,share\n"Ayr, North","0,5"\nBath,"0,25"',
    "\uFEFFseat;share\r\nAyr, North;0,5\r\nBath;0,25",
    "seat\tshare\rAyr, North\t0,5\rBath\t0,25",
    '"seat", "share"\n"Ayr,\nNorth", "0,5"\nBath, "0,25"',
  ]) {
    const { text: cells } = await toUserFile("t.csv", bytes(text));
    assert.equal(cells, "seat\tshare\nAyr, North\t0,5\nBath\t0,25", text);
  }
});

test("a title with commas does not hide the semicolons beneath it", () => {
  assert.match(
    parseDelimitedText("t.csv", "Polls, 2024\n\nseat;a;b\nAyr;0,5;0,5\nBath;1;0").text,
    /\nAyr\t0,5\t0,5\n/,
  );
});

test("what cannot be read is rejected with its cause", async () => {
  await assert.rejects(toUserFile("t.csv", new Uint8Array(64)), /not text/);
  await assert.rejects(toUserFile("t.json", bytes("[1, 2]")), /no list of records/);
  await assert.rejects(
    toUserFile("t.csv", bytes('seat,a\nAyr,1\n"Bath,2')),
    /row 3: a quotation mark is never closed/,
  );
  await assert.rejects(toUserFile("t.xlsx", bytes("seat,a")), /not a workbook/);
  await assert.rejects(toUserFile("t.csv", new Uint8Array(100_000_001)), /limit of 100 MB/);
  const swollen = Buffer.from(zipSync({ "xl/a.xml": randomBytes(400_000) }));
  swollen.writeUInt32LE(300e6, swollen.lastIndexOf("PK\x01\x02") + 24); // the size that its directory states
  await assert.rejects(toUserFile("t.xlsx", swollen), /limit of 200 MB/);
});

test("each sheet of a workbook that holds a table is a table", async () => {
  const book = createWorkbook({
    Notes: [["By me"]],
    A: [
      ["seat", "x"],
      ["Ayr", 12.345],
    ],
    B: [
      ["seat", "x"],
      ["Bath", 0.1 + 0.2],
    ],
  });
  assert.deepEqual(await toUserFiles("b.xlsx", book), [
    { name: "b.xlsx#A", text: "seat\tx\nAyr\t12.3450\n" },
    { name: "b.xlsx#B", text: "seat\tx\nBath\t0.3\n" },
  ]);
  await assert.rejects(toUserFile("b.xlsx", book), /"b.xlsx#A" or "b.xlsx#B"/);
});

test("a directory cannot name a file outside itself", async () => {
  const manifest = bytes(JSON.stringify({ tables: [{ file: "../private.csv" }] }));
  await assert.rejects(
    collectElectionFiles(async (path) => (path === "election.json" ? manifest : undefined)),
    /outside its directory/,
  );
});

test("text is read in each encoding that Excel saves", async () => {
  const text = "seat\tparty\nA Coruña – Sur\tMøre’s\n";
  const windows1252 = Buffer.from(text.replace("–", "\x96").replace("’", "\x92"), "latin1");
  const utf16 = Buffer.from(`\uFEFF${text}`, "utf16le");
  for (const content of [bytes(text), windows1252, utf16, Buffer.from(utf16).swap16()])
    assert.equal((await toUserFile("t.txt", content)).text, text);
});

test("a workbook's merged cells and formats are read as they are shown", async () => {
  const book = createWorkbook({
    A: [
      ["seat", "odds", "share", "declared"],
      [
        { text: "Ayr", mergedRows: 2 },
        { value: 8 / 13, style: "fraction" },
        { value: 0.355, style: "percent" },
        { value: 45478.135416666664, style: "time" },
      ],
      [
        "",
        { value: 3, style: "fraction" },
        { value: 0.01, style: "percent" },
        { value: 45478, style: "time" },
      ],
    ],
  });
  assert.equal(
    (await toUserFile("b.xlsx", book)).text,
    "seat\todds\tshare\tdeclared\nAyr\t8/13\t35.5%\t2024-07-05 03:15\nAyr\t3/1\t1%\t2024-07-05\n",
  );
});

test("JSON records become rows, whether listed or keyed", async () => {
  const read = async (document: unknown) =>
    (await toUserFile("t.json", bytes(JSON.stringify(document)))).text;
  assert.equal(
    await read([
      { seat: "Ayr", shares: { Red: 12.345 } },
      { seat: "Bath", note: null },
    ]),
    "seat\tRed\tnote\nAyr\t12.3450\t\nBath\t\t\n",
  );
  assert.equal(
    await read({ Ayr: { winner: "Red" }, Bath: { winner: "Blue" } }),
    "key\twinner\nAyr\tRed\nBath\tBlue\n",
  );
});
