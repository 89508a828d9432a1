// A file's bytes as the engine takes them: see UserFile.

import Papa from "papaparse";
import { InputError, type DeepPartial } from "../engine/engine.ts";
import type { UserFile } from "../engine/messages.ts";
import { isJson, isWorkbook, stripSheetName } from "./names.ts";

export type TextFile = Pick<UserFile, "name" | "text"> & DeepPartial<Pick<UserFile, "read">>;

export const MAX_FILE_BYTES = 100_000_000;

/** As East Asian keyboards type them. */
const FULL_WIDTH_NUMBER = /[０-９][０-９．％]*/g;

export function checkFileSize(name: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES)
    throw new InputError(`${name} is over the limit of ${MAX_FILE_BYTES / 1e6} MB.`);
}

export function joinRows(rows: string[][]): string {
  return rows.map((row) => row.map((cell) => cell.replace(/[\t\r\n]+/g, " ")).join("\t")).join("\n");
}

/** The separator that gives the most rows of one width. Papa Parse's own guess is misled by titles. */
function detectDelimiter(text: string): string {
  const opening = text.slice(0, 200_000);
  const countConsistentRows = (delimiter: string): number => {
    const { data } = Papa.parse<string[]>(opening, { delimiter, newline: "\n", preview: 200 });
    const rows = new Map<number, number>();
    for (const { length } of data) if (length > 1) rows.set(length, (rows.get(length) ?? 0) + 1);
    return Math.max(0, ...rows.values());
  };
  const counts = ["\t", ";", ",", "|"].map((separator) => ({
    separator,
    rows: countConsistentRows(separator),
  }));
  return counts.reduce((best, next) => (next.rows > best.rows ? next : best)).separator;
}

/** On a million rows, this takes a tenth of the time of replaceAll. */
function replaceDelimiterWithTabs(text: string, separator: string): string {
  const bytes = new TextEncoder().encode(text);
  const code = separator.charCodeAt(0);
  for (let i = 0; i < bytes.length; i++) if (bytes[i] === code) bytes[i] = 9;
  return new TextDecoder().decode(bytes);
}

/** CSV or TSV, typed or pasted. */
export function parseDelimitedText(name: string, written: string): TextFile {
  checkFileSize(name, written.length);
  const lines = written.includes("\r") ? written.split(/\r\n?/).join("\n") : written;
  const text = lines.replace(FULL_WIDTH_NUMBER, (number) => number.normalize("NFKC"));
  const delimiter = detectDelimiter(text);
  if (!text.includes('"') && (delimiter === "\t" || !text.includes("\t"))) {
    return { name, text: replaceDelimiterWithTabs(text, delimiter) };
  }
  // Papa Parse takes a quotation mark after a space as part of the cell.
  const spaced =
    delimiter === "\t"
      ? text
      : text.replace(new RegExp(`([${delimiter}]) +"(?=[^"\n]+" *(?:[${delimiter}]|$))`, "gm"), '$1"');
  const { data, errors } = Papa.parse<string[]>(spaced, { delimiter, newline: "\n" });
  const [error] = errors;
  if (!error) return { name, text: joinRows(data) };
  if (delimiter === "\t") return { name, text }; // copied from a page, where nothing is quoted
  const cause =
    error.code === "MissingQuotes" ? "is never closed. The file may be half-written" : "is out of place";
  throw new InputError(`${name}, row ${(error.row ?? 0) + 1}: a quotation mark ${cause}.`);
}

/** Decodes UTF-8, UTF-16 or Windows-1252. */
export async function decodeText(name: string, bytes: Uint8Array): Promise<string> {
  checkFileSize(name, bytes.length);
  const utf8 = new TextDecoder().decode(bytes);
  if (!utf8.includes("\uFFFD") && !utf8.includes("\0")) return utf8;
  const text = (await import("./encoding.ts")).decodeLegacyText(bytes);
  if (text.includes("\0")) throw new InputError(`${name} is not text. Save it as CSV or as .xlsx.`);
  return text;
}

/** One file for each sheet of a workbook that holds a table, and otherwise just one. */
export async function toUserFiles(name: string, bytes: Uint8Array): Promise<TextFile[]> {
  checkFileSize(name, bytes.length);
  if (isWorkbook(name)) {
    const sheets = (await import("./workbook.ts")).readWorkbook(name, bytes);
    return sheets.map(({ sheet, rows }) => ({
      name: sheets.length > 1 ? `${name}#${sheet}` : name,
      text: `${joinRows(rows)}\n`,
    }));
  }
  const text = await decodeText(name, bytes);
  if (!isJson(name)) return [parseDelimitedText(name, text)];
  const converted = (await import("./json-table.ts")).convertJson(name, text);
  return [{ name, text: typeof converted === "string" ? converted : `${joinRows(converted)}\n` }];
}

/** The one table that `name` means. In a workbook of several, it ends with # and a sheet's name. */
export async function toUserFile(name: string, bytes: Uint8Array): Promise<TextFile> {
  const files = await toUserFiles(stripSheetName(name), bytes);
  const file = files.length === 1 ? files[0] : files.find((sheet) => sheet.name === name);
  if (file) return { ...file, name };
  const names = files.map((sheet) => `"${sheet.name}"`).join(" or ");
  throw new InputError(`${stripSheetName(name)} has several sheets. Name one, as ${names}.`);
}
