// JSON as the engine reads it: records as the rows of a table, and TopoJSON as GeoJSON.

import { feature } from "topojson-client";
import { InputError } from "../engine/engine.ts";

type JsonObject = Record<string, unknown>;

const MAX_COLUMN_COUNT = 1000;
const MAX_CELL_COUNT = 30_000_000;
const MAX_DEPTH = 4;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isRecordList = (value: unknown): value is JsonObject[] =>
  Array.isArray(value) && value.length > 0 && value.every(isObject);

/** The document itself, its longest list of objects, or its members if it is keyed by seat. */
function findRecords(document: unknown): JsonObject[] | undefined {
  if (isRecordList(document)) return document;
  if (!isObject(document)) return undefined;
  const members = Object.values(document);
  const [longest] = members.filter(isRecordList).sort((a, b) => b.length - a.length);
  if (longest) return longest;
  if (members.length < 2 || !members.every(isObject)) return undefined;
  return Object.entries(document).map(([key, record]) => ({ key, ...(record as JsonObject) }));
}

function formatValue(value: unknown): string {
  // A fourth decimal shows that 12.345 is not in the thousands.
  if (typeof value === "number") return String(value).replace(/\.\d{3}$/, "$&0");
  return typeof value === "string" || typeof value === "boolean" ? String(value) : "";
}

/**
 * Returns one row of cells by heading, or one for each item of the record's first nested list, such as a
 * seat's candidates. A nested key is qualified by its parent's only where it would otherwise be repeated.
 */
function flattenRecord(record: JsonObject, inherited = new Map<string, string>(), prefix = "", depth = 0) {
  const cells = new Map(inherited);
  let nestedList: [string, JsonObject[]] | undefined;
  const addMembers = (object: JsonObject, parent: string, level: number): void => {
    const entries = Object.entries(object);
    for (const [key, value] of entries) {
      if (isRecordList(value)) nestedList ??= [key, value];
      else if (!isObject(value) && !Array.isArray(value))
        cells.set(cells.has(key) ? `${parent} ${key}` : key, formatValue(value));
    }
    for (const [key, value] of entries)
      if (isObject(value) && level < MAX_DEPTH) addMembers(value, key, level + 1);
  };
  addMembers(record, prefix, depth);
  if (!nestedList || depth >= MAX_DEPTH) return [cells];
  const [key, items] = nestedList;
  return items.flatMap((item): Map<string, string>[] => flattenRecord(item, cells, key, depth + 1));
}

function convertTopology(name: string, topology: Parameters<typeof feature>[0]): string {
  try {
    const features = Object.values(topology.objects).flatMap((object) => {
      const converted = feature(topology, object);
      return "features" in converted ? converted.features : [converted];
    });
    return JSON.stringify({ type: "FeatureCollection", features });
  } catch (error) {
    throw new InputError(`${name} is damaged TopoJSON.`, { cause: error });
  }
}

/** Returns a table's rows, or JSON text for a map. The engine reports what is wrong with any other text. */
export function convertJson(name: string, text: string): string[][] | string {
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch {
    return text;
  }
  if (isObject(document)) {
    if (document.type === "Topology")
      return convertTopology(name, document as unknown as Parameters<typeof feature>[0]);
    if (["features", "hexes"].some((key) => key in document)) return text;
    if ("hustings" in document || "tables" in document)
      throw new InputError(`${name} is an election; expected a table or a map.`);
  }
  const rows = findRecords(document)?.flatMap((record) => flattenRecord(record));
  if (!rows) throw new InputError(`${name} holds no list of records, GeoJSON, TopoJSON or HexJSON.`);
  const keys = new Set<string>();
  for (const row of rows) for (const key of row.keys()) keys.add(key);
  if (keys.size > MAX_COLUMN_COUNT || keys.size * rows.length > MAX_CELL_COUNT)
    throw new InputError(`${name} is over the limit of 1,000 columns or 30,000,000 cells.`);
  const headings = [...keys];
  return [headings, ...rows.map((row) => headings.map((heading) => row.get(heading) ?? ""))];
}
