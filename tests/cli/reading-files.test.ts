// File formats and encodings, and the options that say how to read a file.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createTempDirectory, runCliJson } from "../support/cli.ts";
import { assertNear } from "../support/scores.ts";
import { importTables, type ReadOptions, readTableFixture } from "../support/tables.ts";
import {
  assertExpectedScore,
  BRIER,
  EARLIER,
  engine,
  FORECAST,
  importCleanly,
  importFixture,
  RESULTS,
  toCsv,
  WINNERS,
} from "../support/ward-tables.ts";

test("Windows-1252 and UTF-16 are read", async () => {
  await assertExpectedScore(readTableFixture("windows-1252"));
  const rename = (text: string) => text.replace("Abbey", "Ynys Môn");
  await assertExpectedScore({
    "forecast.csv": rename(FORECAST),
    "results.csv": Buffer.from(`\uFEFF${rename(RESULTS)}`, "utf16le"),
  });
});

test("TopoJSON is read, and a map across the antimeridian keeps its size", async () => {
  const listWidths = ({ files }: { files: { name: string; text: string }[] }) => {
    const { features } = JSON.parse(files.find(({ name }) => name.endsWith("geojson"))?.text ?? "") as {
      features: { geometry: { coordinates: [number, number][][] } }[];
    };
    return features.map(({ geometry }) => {
      const xs = geometry.coordinates.flat().map(([x]) => x);
      return Math.round((Math.max(...xs) - Math.min(...xs)) / 100);
    });
  };
  assert.deepEqual(listWidths(await importFixture("topojson")), [27, 27, 27]);
  const quantised = {
    type: "Topology",
    transform: { scale: [1, 1], translate: [0, -18] },
    arcs: [178, 179, -180].map((west) => [
      [west, 0],
      [1, 0],
      [0, 1],
      [-1, -1],
    ]),
    objects: {
      wards: {
        type: "GeometryCollection",
        geometries: Object.keys(WINNERS).map((id, arc) => ({ type: "Polygon", id, arcs: [[arc]] })),
      },
    },
  };
  assert.deepEqual(
    listWidths(await importCleanly({ "earlier.csv": EARLIER, "map.topojson": JSON.stringify(quantised) })),
    [27, 27, 27],
  );
});

test("JSON records are a table", async () => {
  const seats = Object.entries({ Abbey: [9, 1], Bridge: [1, 9], Castle: [6, 4] }).map(
    ([ward, [red, blue]]) => ({
      ward,
      candidates: [
        { party: "Red", votes: red },
        { party: "Blue", votes: blue },
      ],
    }),
  );
  assert.deepEqual(
    (await importCleanly({ "earlier.json": JSON.stringify({ title: "T", seats }) })).winners,
    WINNERS,
  );
});

test("a message names the option as its caller would give it", async () => {
  const tables = { "earlier.csv": EARLIER, "polls.csv": toCsv("pollster,end,Red,Blue|A,03/04/2030,40,50") };
  const getErrors = async (option_syntax: ReadOptions["option_syntax"]) =>
    (await importTables(engine, tables, { option_syntax })).errors;
  assert.match(await getErrors("command_line"), /--dates dmy/);
  assert.match(await getErrors("json"), /"read": \{"dates": "dmy"\}/);
  assert.doesNotMatch(await getErrors("app"), /dmy/);
});

test("an option that begins with a file's name applies to that file alone", () => {
  const directory = createTempDirectory();
  const [forecast, results] = [join(directory, "forecast.csv"), join(directory, "results.csv")];
  writeFileSync(
    forecast,
    toCsv("ward,year,Red,Blue|Abbey,2029,0.8,0.2|Bridge,2029,0.3,0.7|Castle,2029,0.6,0.4"),
  );
  writeFileSync(
    results,
    toCsv("ward,year,winner|Abbey,2026,Blue|Abbey,2030,Red|Bridge,2030,Blue|Castle,2030,Red"),
  );
  assertNear(runCliJson("score", forecast, results, "--where", "results.csv:year=2030").brier_seats, BRIER);
});
