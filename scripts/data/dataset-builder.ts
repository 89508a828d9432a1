import { mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Fetcher } from "./fetch.ts";
import { ROOT, type Credit, type SourceLock } from "./source-lock.ts";
import { parseTable, toCsv, toRows, type TableLayout, type OutputRow, type SourceRow } from "./tables.ts";

export type { OutputRow, SourceRow };

export interface TableEntry {
  kind: string;
  file: string;
  name?: string;
  date?: string;
  pollster?: string;
  optional?: boolean;
  source?: Credit;
  read?: Record<string, unknown>;
}

/** The part of election.json that build scripts read or extend. */
export interface Manifest {
  id: string;
  name: string;
  family: string;
  date: string;
  listed?: boolean;
  locale?: string;
  /** By language, then by the id of what they name. */
  words?: Record<string, Record<string, Record<string, string | undefined>>>;
  parties: { id: string; polled_as?: string; [field: string]: unknown }[];
  blocs?: { id: string; parties: string[] }[];
  coalitions?: { id: string; parties: string[] }[];
  regions?: { id: string; name?: string; [field: string]: unknown }[];
  tables?: TableEntry[];
  sources?: Credit[];
  notes?: string[];
  [field: string]: unknown;
}

export type BuildTables = (builder: DatasetBuilder) => Promise<void>;

/** Parsed tables by source and layout. Several elections read the same source. */
const tableCache = new WeakMap<Buffer, Map<string, Promise<SourceRow[]>>>();

/** Reads pinned sources and collects the generated tables and credits of one election. */
export class DatasetBuilder {
  readonly files = new Map<string, string | Buffer>();
  readonly election: Manifest;
  readonly #lock: SourceLock;
  readonly #fetch: Fetcher;
  readonly #read = new Map<string, Credit>();
  readonly #allowsMirrorOnly: boolean;

  /** `allowsMirrorOnly` admits sources that cannot be downloaded, which no built-in election may read. */
  constructor(election: Manifest, lock: SourceLock, fetch: Fetcher, { allowsMirrorOnly = false } = {}) {
    this.#allowsMirrorOnly = allowsMirrorOnly;
    this.election = election;
    this.#lock = lock;
    this.#fetch = fetch;
  }

  getCredit(name: string): Credit {
    const pin = this.#lock[name];
    if (!pin || !(pin.same_as_upstream || this.#allowsMirrorOnly))
      throw new Error(`${name} is not a pinned file that every machine can download`);
    return { title: pin.title, publisher: pin.publisher, licence: pin.licence };
  }

  /** Reads the pinned file `name` and adds it to the election's credits. */
  async readBytes(name: string): Promise<Buffer> {
    this.#read.set(name, this.getCredit(name));
    return this.#fetch(name);
  }

  async readText(name: string): Promise<string> {
    return new TextDecoder().decode(await this.readBytes(name));
  }

  async readTable(name: string, layout: TableLayout = {}): Promise<SourceRow[]> {
    const delimiter = layout.delimiter ?? (name.endsWith(".tsv") ? "\t" : ",");
    return this.#readCached(name, layout, (bytes) =>
      parseTable(new TextDecoder().decode(bytes), delimiter, layout),
    );
  }

  async #readCached(
    name: string,
    key: object,
    parse: (bytes: Buffer) => SourceRow[] | Promise<SourceRow[]>,
  ): Promise<SourceRow[]> {
    const bytes = await this.readBytes(name);
    const tables = tableCache.getOrInsertComputed(bytes, () => new Map());
    return [...(await tables.getOrInsertComputed(JSON.stringify(key), async () => parse(bytes)))];
  }

  /** Reads a committed CSV file; `path` is relative to the repository root. */
  async readProjectTable(path: string): Promise<SourceRow[]> {
    return parseTable(await readFile(`${ROOT}/${path}`, "utf8"), ",");
  }

  async readSheet(name: string, sheet: string | number, layout: TableLayout = {}): Promise<SourceRow[]> {
    const { readSheet } = await import("read-excel-file/node");
    const formatCell = (cell: unknown) =>
      cell instanceof Date ? cell.toISOString().slice(0, 10) : String((cell as string | number | null) ?? "");
    return this.#readCached(name, { sheet, ...layout }, async (bytes) =>
      toRows(
        (await readSheet(bytes, sheet)).map((row) => row.map(formatCell)),
        layout,
      ),
    );
  }

  /** Returns the final election.json. Results and polls are credited first, because charts truncate the list. */
  buildManifest(): Manifest {
    const getRank = (name: string) => (name.includes("results") ? 0 : name.includes("polls") ? 1 : 2);
    const read = [...this.#read].sort(([a], [b]) => getRank(a) - getRank(b)).map(([, credit]) => credit);
    const distinct = new Map(
      [...read, ...(this.election.sources ?? [])].map((one) => [one.title + one.publisher, one]),
    );
    return { ...this.election, sources: [...distinct.values()] };
  }

  /** Writes the tables and election.json into `directory`. */
  writeDirectory(directory: string): void {
    mkdirSync(directory, { recursive: true });
    for (const [file, content] of this.files) writeFileSync(join(directory, file), content);
    writeFileSync(join(directory, "election.json"), `${JSON.stringify(this.buildManifest(), null, 2)}\n`);
  }

  /** Adds `content` unchanged as the table `entry`. */
  addFile(entry: TableEntry, content: string | Buffer): void {
    (this.election.tables ??= []).push(entry);
    this.files.set(entry.file, content);
  }

  /** Adds `rows` as a CSV table whose shares are fractions. Does nothing if `rows` is empty. */
  writeTable(entry: Omit<TableEntry, "file">, rows: OutputRow[]): void {
    if (rows.length === 0) return;
    const stem = `${entry.kind} ${entry.name ?? ""}`.toLowerCase().match(/[a-z0-9]+/g) ?? [];
    const file = `${stem.join("-")}.csv`;
    this.addFile({ ...entry, file, read: { shares: "fraction", ...entry.read } }, toCsv(rows));
  }

  /** Adds an assumption or a correction to the notes that readers see. */
  addNote(text: string): void {
    const notes = (this.election.notes ??= []);
    if (!notes.includes(text)) notes.push(text);
  }

  /** Returns `id` if this election defines that party, and "oth" otherwise. */
  resolveParty(id: string | undefined): string {
    return this.election.parties.find((party) => party.id === id)?.id ?? "oth";
  }
}
