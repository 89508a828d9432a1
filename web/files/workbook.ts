// A workbook as rows of text. This module is loaded on first use.

import { type CellObject, read, SSF, type WorkSheet } from "@e965/xlsx";
import { unzipSync } from "fflate";
import { InputError } from "../engine/engine.ts";

const MAX_UNPACKED_BYTES = 200_000_000;
const MAX_CELL_COUNT = 30_000_000;
const MINUTES_PER_DAY = 24 * 60;

const numberFormats = SSF as {
  is_date(format: string): boolean;
  format(format: string, value: number, options: { date1904: boolean }): string;
};

function checkUnpackedSize(name: string, bytes: Uint8Array): void {
  let size = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  if (size > MAX_UNPACKED_BYTES) {
    throw new InputError(`${name} unpacks to more than the limit of ${MAX_UNPACKED_BYTES / 1e6} MB.`);
  }
}

function formatNumber(value: number): string {
  // A fourth decimal shows that 12.345 is not in the thousands.
  return String(Number(value.toPrecision(15))).replace(/\.\d{3}$/, "$&0");
}

function formatCell(cell: CellObject | undefined, date1904: boolean): string {
  if (cell?.v === undefined || cell.t === "e") return "";
  if (typeof cell.v !== "number") return String(cell.v);
  const format = String(cell.z ?? "");
  const formatAs = (pattern: string, value: number) => numberFormats.format(pattern, value, { date1904 });
  // The format's own number of digits would round odds of 8/13 to 5/8.
  if (/\?\s*\//.test(format)) return formatAs("???/???", cell.v).replaceAll(" ", "");
  if (numberFormats.is_date(format)) {
    // Rounds to the second, since a stored 03:15 is often a fraction of a millisecond earlier.
    const seconds = Math.round(cell.v * MINUTES_PER_DAY * 60);
    const serial = Math.floor(seconds / 60) / MINUTES_PER_DAY;
    return formatAs(serial < 1 ? "hh:mm" : "yyyy-mm-dd hh:mm", serial).replace(" 00:00", "");
  }
  return format.replace(/"[^"]*"|\\./g, "").includes("%")
    ? `${formatNumber(100 * cell.v)}%`
    : formatNumber(cell.v);
}

/** A cell merged over several rows is repeated in each; one merged over columns stays in the first. */
function readSheetRows(name: string, sheet: WorkSheet, date1904: boolean): string[][] {
  const cells = (sheet["!data"] ?? []) as ((CellObject | undefined)[] | undefined)[];
  const width = cells.reduce(
    (widest, row = []) => row.reduce((most, _, column) => Math.max(most, column + 1), widest),
    0,
  );
  if (width * cells.length > MAX_CELL_COUNT)
    throw new InputError(`${name} has a sheet over the limit of ${MAX_CELL_COUNT / 1e6} million cells.`);
  const rows = Array.from(cells, (row) =>
    Array.from({ length: width }, (_, column) => formatCell(row?.[column], date1904)),
  );
  for (const { s: start, e: end } of sheet["!merges"] ?? []) {
    const text = rows[start.r]?.[start.c];
    if (!text) continue;
    for (const row of rows.slice(start.r + 1, end.r + 1)) row[start.c] = text;
  }
  return rows;
}

/** Returns the sheets that hold a table. */
export function readWorkbook(name: string, bytes: Uint8Array): { sheet: string; rows: string[][] }[] {
  let workbook;
  try {
    if (!/\.xls$/i.test(name) || String.fromCharCode(...bytes.subarray(0, 2)) === "PK")
      checkUnpackedSize(name, bytes);
    workbook = read(bytes, {
      dense: true,
      cellNF: true,
      cellText: false,
      cellFormula: false,
      cellHTML: false,
    });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${name} is damaged, has a password, or is not a workbook.`, { cause: error });
  }
  const date1904 = workbook.Workbook?.WBProps?.date1904 ?? false;
  const tables = Object.entries(workbook.Sheets)
    .filter(([, sheet]) => sheet["!type"] !== "chart")
    .map(([sheet, cells]) => ({ sheet, rows: readSheetRows(name, cells, date1904) }))
    .filter(({ rows }) => rows.filter((row) => row.filter(Boolean).length > 1).length > 1);
  if (tables.length === 0) throw new InputError(`${name} has no sheet with a table.`);
  return tables;
}
