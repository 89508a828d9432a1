// An election directory with changes that are validated in memory before any is written.

import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { type Args, type Engine, InputError, type Reply, sendRequest } from "../engine/engine.ts";
import { readElectionDirectory } from "../files/disk.ts";
import { MANIFEST_FILE } from "../files/election-directory.ts";
import { isJson, stripSheetName } from "../files/names.ts";
import { type TextFile, toUserFile } from "../files/table.ts";
import type { DirectoryTransaction } from "../output/atomic-write.ts";
import { type DigestRecord, isUserFile, readDigestRecord, stageDigestRecord } from "../output/ownership.ts";
import { findTruncation } from "./feed.ts";
import { findUnusedName, formatManifest, type Manifest, parseManifest, type TableEntry } from "./manifest.ts";

const RECORD_FILE = ".hustings-update.json";
/** An election has one table of each of these kinds, so a new one replaces it. */
const SINGLE_KINDS = ["result", "hexes", "outlines"];

export type NewTable = NonNullable<Args<"draft">["tables"]>[number] & { file: TextFile };

interface DirectoryState {
  manifest: Manifest;
  /** Without the manifest. */
  files: TextFile[];
}

function getFirstFault({ problems }: Reply<"draft">): string {
  return problems.find(({ fault }) => fault)?.text ?? "";
}

/** "polls" for "data/polls.csv", and "Polls" for "book.xlsx#Polls". */
function getTableStem(name: string): string {
  return name === stripSheetName(name) ? parse(name).name : name.slice(stripSheetName(name).length + 1);
}

/** The read options that were given, or undefined if there are none. */
function compactReadOptions(read: TextFile["read"] = {}): TextFile["read"] {
  const isGiven = (value: unknown): boolean =>
    typeof value === "object" ? Object.keys(value ?? {}).length > 0 : value !== undefined && value !== false;
  const given = Object.entries(read).filter(([key, value]) => key !== "option_syntax" && isGiven(value));
  return given.some(([key]) => key !== "shared") ? Object.fromEntries(given) : undefined;
}

export class PendingUpdate {
  /** Files that the user edited, by the names of the copies that preserve them. */
  readonly backups = new Map<string, string>();
  readonly #engine: Engine;
  readonly #transaction: DirectoryTransaction;
  readonly #digests: DigestRecord;
  readonly #originalManifest: Manifest;
  readonly #writes = new Map<string, Uint8Array>();
  #state: DirectoryState;
  /** The draft of `#state`, once it has been computed. */
  #draft: Reply<"draft"> | undefined;

  private constructor(engine: Engine, transaction: DirectoryTransaction, state: DirectoryState) {
    this.#engine = engine;
    this.#transaction = transaction;
    this.#digests = readDigestRecord(transaction.directory, RECORD_FILE);
    this.#originalManifest = state.manifest;
    this.#state = state;
  }

  static async open(engine: Engine, transaction: DirectoryTransaction): Promise<PendingUpdate> {
    const folder = await readElectionDirectory(transaction.directory);
    const [manifestFile, ...files] = folder;
    let manifest: Manifest | undefined;
    try {
      manifest = parseManifest(manifestFile?.text ?? "");
    } catch {
      // The draft has the fault, with its position.
    }
    if (!Array.isArray(manifest?.tables))
      throw new InputError(getFirstFault((await sendRequest(engine, "draft", { folder })).value));
    return new PendingUpdate(engine, transaction, { manifest, files });
  }

  /** Returns the draft of the current state. It is not `ok` if the directory has faults that nothing has fixed. */
  async getDraft(): Promise<Reply<"draft">> {
    return (this.#draft ??= await this.#draftState(this.#state));
  }

  listFeeds(): TableEntry[] {
    return this.#state.manifest.tables.filter(({ feed }) => typeof feed === "string");
  }

  async #draftState(
    { manifest, files }: DirectoryState,
    args: Args<"draft"> = { pack: true },
  ): Promise<Reply<"draft">> {
    const folder = [{ name: MANIFEST_FILE, text: JSON.stringify(manifest) }, ...files];
    return (await sendRequest(this.#engine, "draft", { ...args, folder })).value;
  }

  #findUnusedName(name: string): string {
    return findUnusedName(
      name,
      (candidate) =>
        existsSync(join(this.#transaction.directory, candidate)) ||
        this.#writes.has(candidate) ||
        this.#state.manifest.tables.some(({ file }) => stripSheetName(file) === candidate),
    );
  }

  /** Takes `bytes` as the new copy of a feed, and returns whether it differs. Throws InputError if it is unusable. */
  async replaceFeedCopy(entry: TableEntry, bytes: Uint8Array): Promise<boolean> {
    const { directory } = this.#transaction;
    const diskName = stripSheetName(entry.file);
    const file = await toUserFile(entry.file, bytes);
    const previous = this.#state.files.find(({ name }) => name === entry.file);
    if (file.text === previous?.text) return false;
    const isEdited = !this.#writes.has(diskName) && (await isUserFile(directory, diskName, this.#digests));
    const truncation = isJson(entry.file)
      ? undefined
      : findTruncation(file.text, isEdited ? "" : previous?.text);
    if (truncation) throw new InputError(truncation);
    const state = {
      ...this.#state,
      files: [...this.#state.files.filter((other) => other !== previous), file],
    };
    const draft = await this.#draftState(state);
    // A directory may lack a required table until all of its feeds have been read.
    const isAtFault = draft.problems.some(({ fault, file: name }) => fault && name === entry.file);
    if (isAtFault || (!draft.ok && (await this.getDraft()).ok)) throw new InputError(getFirstFault(draft));
    if (isEdited) {
      const backup = this.#findUnusedName(diskName.replace(/(\.[^./]*)?$/, "-edited$1"));
      this.#writes.set(backup, readFileSync(join(directory, diskName)));
      this.backups.set(backup, diskName);
    }
    this.#writes.set(diskName, bytes);
    [this.#state, this.#draft] = [state, draft];
    return true;
  }

  /** Adds a table whose file holds `bytes`. Returns its entry, or undefined if the election already has its content. */
  async addTable(table: NewTable, bytes: Uint8Array): Promise<TableEntry | undefined> {
    const preview = await this.#draftState(this.#state, { tables: [table] });
    const kind = preview.tables[0]?.kind;
    if (!kind) throw new InputError(getFirstFault(preview));
    const sourcePath = stripSheetName(table.file.name);
    const identical = [...this.#writes].find(([, other]) => other === bytes)?.[0];
    const diskName = identical ?? this.#findUnusedName(basename(sourcePath).replace(/^\.+/, ""));
    const name = getTableStem(table.file.name);
    const entry: TableEntry = {
      kind,
      file: diskName + table.file.name.slice(sourcePath.length),
      name,
      read: compactReadOptions(table.file.read),
      ...(kind === "polls" && { supersedes: true }),
    };
    const isSameTable = (other: TableEntry): boolean =>
      other.kind === kind &&
      !other.feed &&
      (SINGLE_KINDS.includes(kind) || (other.name ?? getTableStem(other.file)) === name);
    const createState = (isDropped: (other: TableEntry) => boolean): DirectoryState => {
      const { manifest, files } = this.#state;
      // A replacement keeps the fields of the entry that it replaces, such as its date and source.
      const replaced = manifest.tables.find(isDropped);
      const inherited = replaced &&
        !SINGLE_KINDS.includes(kind) && { ...replaced, ...entry, name: replaced.name ?? name };
      return {
        manifest: {
          ...manifest,
          tables: [...manifest.tables.filter((other) => !isDropped(other)), inherited || entry],
        },
        files: [...files, { name: entry.file, text: table.file.text }],
      };
    };
    const isEarlierVersion = (other: TableEntry): boolean =>
      isSameTable(other) && this.#digests.has(stripSheetName(other.file));
    // A table of candidates may name only some seats, so the directory's own table stays beneath it.
    const isReplaced = kind === "candidates" ? isEarlierVersion : isSameTable;
    let state = createState((other) => kind !== "polls" && isReplaced(other));
    const draft = await this.#draftState(state);
    // Only the preview words a remedy as an option of the command.
    if (!draft.ok)
      throw new InputError(
        getFirstFault(preview.ok ? draft : preview).replaceAll(entry.file, table.file.name),
      );
    if (draft.packed === (await this.getDraft()).packed) return undefined;
    this.#draft = draft;
    if (kind === "polls" && this.#state.manifest.tables.some(isEarlierVersion)) {
      // A cumulative table makes its earlier versions redundant. Without them the directory stays small.
      const compacted = createState(isEarlierVersion);
      const compactedDraft = await this.#draftState(compacted);
      if (compactedDraft.packed === draft.packed) [state, this.#draft] = [compacted, compactedDraft];
    }
    this.#state = state;
    this.#writes.set(diskName, bytes);
    return entry;
  }

  /** Writes every change in one transaction. Returns whether there was any. */
  async commit(): Promise<boolean> {
    if (this.#writes.size === 0) return false;
    const transaction = this.#transaction;
    const { manifest } = this.#state;
    for (const [name, bytes] of this.#writes) {
      await transaction.stageFile(name, bytes);
      if (!this.backups.has(name)) this.#digests.set(name, hash("sha256", bytes));
    }
    for (const name of [...this.#digests.keys()]) {
      if (manifest.tables.some(({ file }) => stripSheetName(file) === name)) continue;
      const wasListed = this.#originalManifest.tables.some(({ file }) => stripSheetName(file) === name);
      if (wasListed && !(await isUserFile(transaction.directory, name, this.#digests)))
        transaction.stageRemoval(name);
      this.#digests.delete(name);
    }
    if (manifest !== this.#originalManifest)
      await transaction.stageFile(MANIFEST_FILE, formatManifest(manifest));
    await stageDigestRecord(transaction, RECORD_FILE, this.#digests);
    transaction.commit();
    return true;
  }
}
