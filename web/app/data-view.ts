// The page's side of the Data view: src/ui/views/data/import_controller.cpp. It is loaded when that view is first used.

import { strToU8, unzipSync, zipSync } from "fflate";
import { type Args, formatRequest, sendRequest, InputError, type Reply } from "../engine/engine.ts";
import { collectElectionFiles, MANIFEST_FILE } from "../files/election-directory.ts";
import {
  checkFileSize,
  parseDelimitedText,
  MAX_FILE_BYTES,
  joinRows,
  type TextFile,
  toUserFiles,
} from "../files/table.ts";
import type { Host } from "../site/host.ts";
import { getPastedHtml } from "./clipboard.ts";
import { type ImportState, saveImportState, type SaveImportStateArgs } from "./import-state.ts";
import { runDraft } from "./user-data.ts";
import { loadText, storeText } from "./storage.ts";
import { lastDrop, pickFiles, saveFile } from "./file-transfer.ts";

const MAX_FILE_COUNT = 500;
const MAX_COLUMN_SPAN = 100;

/** Files by their paths. */
type FileTree = Map<string, () => Promise<Uint8Array>>;

/** StoredTable in src/ui/views/data/import_controller.hpp. */
interface StoredTable {
  key: string;
  name: string;
  kind?: string;
  read?: TextFile["read"];
  is_for_scoring?: boolean;
}

interface ReadFilesArgs {
  source: string;
  pasted: string;
  /** Present for tables that are to be scored, and must never change the election's forecast. */
  scoring?: { election: string; has_forecast: boolean };
}

interface ReadFilesReply {
  tables: StoredTable[];
  folder: string;
  rejections: string[];
}

function addFile(tree: FileTree, path: string, file: File): void {
  if (tree.size >= MAX_FILE_COUNT)
    throw new InputError(`That is over the limit of ${MAX_FILE_COUNT} files at once.`);
  tree.set(path, async () => {
    checkFileSize(path, file.size);
    return new Uint8Array(await file.arrayBuffer());
  });
}

async function addEntry(tree: FileTree, entry: FileSystemEntry): Promise<void> {
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) {
    addFile(
      tree,
      entry.fullPath.slice(1),
      await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    );
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    for (const child of batch) await addEntry(tree, child);
  }
}

async function collectFiles(source: string): Promise<FileTree> {
  const tree: FileTree = new Map();
  if (source === "drop" && lastDrop.entries.some(({ isDirectory }) => isDirectory)) {
    for (const entry of lastDrop.entries) await addEntry(tree, entry);
    return tree;
  }
  const files = source === "drop" ? lastDrop.files : await pickFiles({ folder: source === "folder" });
  for (const file of files) addFile(tree, file.webkitRelativePath || file.name, file);
  return tree;
}

async function expandArchives(tree: FileTree): Promise<void> {
  for (const [name, read] of [...tree].filter(([path]) => /\.zip$/i.test(path))) {
    let size = 0;
    const filter = (file: { name: string; originalSize: number }): boolean =>
      (size += file.originalSize) <= MAX_FILE_BYTES && !/(^|[/\\])(\.|__MACOSX)|[/\\]$/.test(file.name);
    const bytes = await read();
    let files;
    try {
      files = unzipSync(bytes, { filter });
    } catch (error) {
      throw new InputError(`${name} is damaged.`, { cause: error });
    }
    checkFileSize(`${name}, unpacked,`, size);
    tree.delete(name);
    for (const [path, content] of Object.entries(files))
      tree.set(path.replaceAll("\\", "/"), () => Promise.resolve(content));
  }
}

/** Every cell under its own heading: one that spans rows is repeated, and one that spans columns is not. */
function parseHtmlTable(html: string): string[][] {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const aside of page.querySelectorAll(
    "sup, style, [style*='display:none'], [style*='display: none'], td table",
  ))
    aside.remove();
  for (const gap of page.querySelectorAll("br")) gap.replaceWith(" ");
  const rows = [...page.querySelectorAll("tr")];
  const grid = rows.map((): (string | undefined)[] => []);
  rows.forEach((row, top) => {
    for (const cell of row.cells) {
      let left = 0;
      while (grid[top]?.[left] !== undefined) left++;
      const text = cell.textContent.trim();
      for (const below of grid.slice(top, top + Math.max(cell.rowSpan, 1))) {
        for (let across = 0; across < Math.min(cell.colSpan, MAX_COLUMN_SPAN); across++)
          below[left + across] = across === 0 ? text : "";
      }
    }
  });
  return grid.map((row) => Array.from(row, (cell) => cell ?? ""));
}

/** Why the last thing could not be stored. It is still held until the page closes. */
let storageError = "";

async function storeOrRecordError(key: string, text: string | undefined): Promise<string> {
  await storeText(key, text).catch(
    (error: unknown) => (storageError = text ? (error as Error).message : storageError),
  );
  return key;
}

const createTableKey = (): string => `table/${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

export async function readFiles(
  { source, pasted, scoring }: ReadFilesArgs,
  host: Host,
): Promise<ReadFilesReply> {
  const read: ReadFilesReply = { tables: [], folder: "", rejections: [] };
  const files: TextFile[] = [];
  if (source === "paste") {
    const name = `Pasted at ${new Date().toTimeString().slice(0, 8)}`;
    const rows = parseHtmlTable(getPastedHtml(pasted));
    files.push(rows.length > 1 ? { name, text: joinRows(rows) } : parseDelimitedText(name, pasted));
  } else {
    const tree = await collectFiles(source);
    await expandArchives(tree);
    const [manifest] = [...tree.keys()]
      .filter((path) => `/${path}`.endsWith(`/${MANIFEST_FILE}`))
      .sort((a, b) => a.length - b.length);
    if (manifest) {
      const folder = await collectElectionFiles(async (path) =>
        tree.get(manifest.slice(0, -MANIFEST_FILE.length) + path)?.(),
      );
      return { ...read, folder: await storeOrRecordError(createTableKey(), JSON.stringify(folder)) };
    }
    for (const [path, bytes] of tree) {
      try {
        files.push(...(await toUserFiles(path, await bytes())));
      } catch (error) {
        read.rejections.push((error as Error).message);
      }
    }
  }
  const kinds =
    scoring && (await sendRequest(await host.engine, "classify-scored", { ...scoring, files })).value.kinds;
  for (const [index, { name, text }] of files.entries()) {
    const key = await storeOrRecordError(createTableKey(), text);
    read.tables.push({ name, key, ...(kinds && { kind: kinds[index], is_for_scoring: true }) });
  }
  return read;
}

async function loadStoredFile({ key, name, read }: StoredTable): Promise<TextFile> {
  return { name, text: (await loadText(key)) ?? "", read };
}

/** Scores a stored forecast against stored results, with no election. Returns the engine's response. */
export async function scoreStoredTables(
  { forecast, results }: { forecast: StoredTable; results: StoredTable },
  host: Host,
): Promise<string> {
  const engine = await host.engine;
  const args: Args<"score"> = {
    setup: { threads: engine.threads },
    forecast: await loadStoredFile(forecast),
    marking: { results: await loadStoredFile(results) },
  };
  return engine.sendJson(formatRequest("score", args));
}

interface DraftArgs extends SaveImportStateArgs {
  forget: string[];
  /** The keys of the texts of the draft's first tables. */
  stored: string[];
  folder: string;
  draft?: Args<"draft">;
}

async function downloadElectionZip(host: Host, { id, files }: Reply<"draft">): Promise<void> {
  const { value } = await sendRequest(await host.engine, "format-files", { files });
  const directory = id.replace(/[^\p{L}\p{N}-]+/gu, "-");
  const entries = value.files.map((file) => [`${directory}/${file.name}`, strToU8(file.text)] as const);
  saveFile(`${directory}.zip`, [new Uint8Array(zipSync(Object.fromEntries(entries)))]);
}

/** Stores the work and drafts its election. If another tab has changed the work, returns the merged work instead. */
export async function sendDraft(
  args: DraftArgs,
  host: Host,
): Promise<{ revision: string; merged?: ImportState; draft?: Reply<"draft">; storage_error: string }> {
  const { id, forget, stored, folder, draft } = args;
  const { revision, merged, storageError: stateError } = await saveImportState(args);
  storageError = stateError ?? storageError;
  for (const key of forget) await storeOrRecordError(key, undefined);
  if (merged || !draft) return { revision, merged, storage_error: storageError };
  const tables = await Promise.all(
    (draft.tables ?? []).map(async (table, index) =>
      stored[index] ? { ...table, file: { ...table.file, text: await loadText(stored[index]) } } : table,
    ),
  );
  const files = folder ? (JSON.parse((await loadText(folder)) ?? "[]") as TextFile[]) : [];
  const reply = await runDraft(host, { ...draft, folder: files, tables }, id);
  if (draft.save && reply.ok) await downloadElectionZip(host, reply);
  return { revision, draft: { ...reply, files: [] }, storage_error: storageError };
}
