import { readFileSync, statSync } from "node:fs";
import { InputError } from "../../engine/engine.ts";
import { stripSheetName } from "../../files/names.ts";
import { isBuiltIn } from "../../library/built-in.ts";
import { DirectoryTransaction } from "../../output/atomic-write.ts";
import { downloadFeed, type FeedOptions } from "../../update/feed.ts";
import { type NewTable, PendingUpdate } from "../../update/pending-update.ts";
import type { Command } from "../command.ts";
import { startCommandEngine } from "../election.ts";
import { enforceStrictMode, printResult, printWarnings, strictOption } from "../output.ts";
import { showElapsedTime } from "../progress.ts";
import { readDraftTables, tableOptions } from "../tables.ts";

const DEFAULT_TIMEOUT_SECONDS = 20;
const DEFAULT_RETRY_COUNT = 2;

interface TableOutcome {
  file: string;
  status: "updated" | "added" | "unchanged" | "failed";
  /** Why a feed failed. */
  error?: string;
}

function checkDirectoryOperand(directory: string): void {
  if (statSync(directory, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new InputError(
    isBuiltIn(directory) || statSync(directory, { throwIfNoEntry: false })
      ? `${directory} is not a directory, so it cannot be updated. Copy it first: hustings new DIRECTORY --from ${directory}`
      : `${directory} does not exist.`,
  );
}

/** Downloads all feeds at once. A feed that fails keeps its last copy. */
async function refreshFeeds(update: PendingUpdate, options: FeedOptions): Promise<TableOutcome[]> {
  const entries = update.listFeeds();
  const downloads = entries.map(({ feed = "" }) => downloadFeed(feed, options));
  if (entries.length > 0) await showElapsedTime("Reading feeds", () => Promise.allSettled(downloads));
  const outcomes: TableOutcome[] = [];
  for (const [index, entry] of entries.entries()) {
    try {
      const isChanged = await update.replaceFeedCopy(entry, await (downloads[index] as Promise<Buffer>));
      outcomes.push({ file: entry.file, status: isChanged ? "updated" : "unchanged" });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcomes.push({ file: entry.file, status: "failed", error: error.message.replace(/\.$/, "") });
    }
  }
  return outcomes;
}

async function addTables(update: PendingUpdate, tables: NewTable[]): Promise<TableOutcome[]> {
  const contents = new Map<string, Buffer>();
  const outcomes: TableOutcome[] = [];
  for (const table of tables) {
    const bytes = contents.getOrInsertComputed(stripSheetName(table.file.name), (path) => readFileSync(path));
    const entry = await update.addTable(table, bytes);
    outcomes.push({ file: entry?.file ?? table.file.name, status: entry ? "added" : "unchanged" });
  }
  return outcomes;
}

export const command: Command = {
  operands: "DIRECTORY [TABLE...]",
  options: {
    ...strictOption,
    timeout: {
      value: "SECONDS",
      help: `for each attempt to read a feed (default: ${DEFAULT_TIMEOUT_SECONDS})`,
    },
    retries: { value: "N", help: `further attempts after a feed fails (default: ${DEFAULT_RETRY_COUNT})` },
    ...tableOptions,
  },
  async run(invocation) {
    const directory = invocation.getOperand(0);
    checkDirectoryOperand(directory);
    const feedOptions = {
      timeoutSeconds: invocation.getNumber("timeout", 0.01, 3600) ?? DEFAULT_TIMEOUT_SECONDS,
      retryCount: invocation.getInteger("retries", 0, 10) ?? DEFAULT_RETRY_COUNT,
    };
    const newTables = (await readDraftTables(invocation, invocation.operands.slice(1))) as NewTable[];
    const engine = await startCommandEngine(invocation, 1);
    using transaction = await DirectoryTransaction.begin(directory);
    const update = await PendingUpdate.open(engine, transaction);
    const feeds = await refreshFeeds(update, feedOptions);
    const tables = await addTables(update, newTables);

    const { problems, summary, polls } = await update.getDraft();
    const warnings = [
      ...feeds.flatMap(({ file, error }) =>
        error ? [`The feed of ${file} was not used: ${error}. Any earlier copy is kept.`] : [],
      ),
      ...[...update.backups].map(
        ([backup, name]) =>
          `${name} was edited or not written by update, so that version is kept as ${backup}.`,
      ),
      ...problems.flatMap(({ fault, text }) => (fault ? [] : [text])),
    ];
    printWarnings(warnings);
    const fault = problems.find((problem) => problem.fault);
    if (fault) throw new InputError(`${directory} was not changed. ${fault.text}`);
    enforceStrictMode(invocation);
    const changed = await update.commit();
    const lines = [...feeds, ...tables].map(({ file, status }) => `${file}: ${status}.`);
    printResult(
      invocation,
      { directory, changed, feeds, tables, warnings, summary, latest_poll: polls[0]?.end },
      [...lines, `${changed ? "Updated" : "Nothing changed in"} ${directory}. ${summary}`].join("\n"),
    );
  },
};
