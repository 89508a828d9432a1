import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { type Engine, InputError, type DeepPartial } from "../../engine/engine.ts";
import type { Setup } from "../../engine/messages.ts";
import { DirectoryTransaction } from "../../output/atomic-write.ts";
import {
  checkNotInput,
  type DigestRecord,
  hashFile,
  isUserFile,
  readDigestRecord,
  stageDigestRecord,
} from "../../output/ownership.ts";
import type { Command, Invocation } from "../command.ts";
import { startCommandEngine, openElection } from "../election.ts";
import { printResult, requestValue } from "../output.ts";
import { printProgress } from "../progress.ts";
import { tableReadOptions } from "../read-options.ts";
import { parseSetup, setupOptions } from "../setup.ts";

const RECORD_FILE = ".hustings-export.json";
const README_FILE = "README.txt";
/** The files of a package that has no record, in the order in which they were written. */
const UNRECORDED_FILES = [
  README_FILE,
  ...["parties", "seats", "probabilities", "results", "totals", "votes", "winners", "two_party"].map(
    (name) => `${name}.csv`,
  ),
];

interface ExportJob {
  engine: Engine;
  args: { setup: DeepPartial<Setup>; seat_votes: boolean };
  isCompressed: boolean;
}

async function* readExportSlices({ engine, args }: ExportJob, file: string): AsyncGenerator<string> {
  for (let from: number | undefined = 0; from !== undefined;) {
    const slice: { text: string; next?: number } = await requestValue(engine, "export", {
      ...args,
      file,
      from,
    });
    yield slice.text;
    from = slice.next;
  }
}

const getOutputName = (job: ExportJob, file: string): string =>
  job.isCompressed && file.endsWith(".csv") ? `${file}.gz` : file;

function streamExportFile(job: ExportJob, file: string): AsyncIterable<string | Uint8Array> {
  const slices = readExportSlices(job, file);
  return getOutputName(job, file) === file ? slices : Readable.from(slices).compose(createGzip());
}

/** What an earlier export wrote. With no record, a file that is newer than the package's last one counts as edited. */
async function readPackageRecord(directory: string): Promise<DigestRecord> {
  const record = readDigestRecord(directory, RECORD_FILE);
  const readmePath = join(directory, README_FILE);
  if (record.size > 0 || !existsSync(readmePath)) return record;
  if (!readFileSync(readmePath, "utf8").startsWith("Hustings simulations package")) return record;
  const names = UNRECORDED_FILES.filter((name) => existsSync(join(directory, name)));
  const getModifiedTime = (name = README_FILE): number => statSync(join(directory, name)).mtimeMs;
  for (const name of names) {
    if (getModifiedTime(name) <= getModifiedTime(names.at(-1)))
      record.set(name, (await hashFile(join(directory, name))) ?? "");
  }
  return record;
}

/** Replaces any earlier package in `directory`, and returns the names of the new files. */
async function writePackage(invocation: Invocation, job: ExportJob, directory: string): Promise<string[]> {
  const { files } = await requestValue(job.engine, "export", job.args);
  const names = files.map((file) => getOutputName(job, file));
  using transaction = await DirectoryTransaction.begin(directory);
  const previous = await readPackageRecord(directory);
  for (const name of new Set([...names, ...previous.keys()])) {
    checkNotInput(join(directory, name), [...invocation.operands, ...invocation.getList("declared")]);
    if (await isUserFile(directory, name, previous)) {
      const cause = previous.has(name) ? "which has been edited" : "which export did not write";
      throw new InputError(
        `${directory} already holds ${name}, ${cause}. Move it, or choose another directory.`,
      );
    }
    if (!names.includes(name)) transaction.stageRemoval(name);
  }
  const digests: DigestRecord = new Map();
  for (const [index, file] of files.entries()) {
    const name = getOutputName(job, file);
    printProgress(index, files.length, name);
    digests.set(name, (await transaction.stageFile(name, streamExportFile(job, file))).digest);
  }
  await stageDigestRecord(transaction, RECORD_FILE, digests);
  transaction.commit();
  printProgress(files.length, files.length, "");
  return names;
}

export const command: Command = {
  operands: "ELECTION",
  options: {
    out: { value: "DIR", help: "the directory to write the package to" },
    file: { value: "NAME", help: "print one of its files instead, such as totals.csv" },
    "seat-votes": { help: "add seat_votes.csv: each party's vote by seat and simulation" },
    compress: { help: "write each CSV file with gzip, as NAME.csv.gz" },
    ...setupOptions,
    ...tableReadOptions,
  },
  async run(invocation) {
    const [out, file] = [invocation.getText("out"), invocation.getText("file")];
    if ((out === undefined) === (file === undefined)) {
      throw new InputError("export needs either --out DIR or --file NAME.");
    }
    const engine = await startCommandEngine(invocation);
    const setup = await parseSetup(invocation, engine, await openElection(engine, invocation.getOperand(0)));
    const args = { setup, seat_votes: invocation.hasOption("seat-votes") || file === "seat_votes.csv" };
    const job = { engine, args, isCompressed: invocation.hasOption("compress") };
    if (out === undefined) return pipeline(streamExportFile(job, file ?? ""), process.stdout, { end: false });
    const files = await writePackage(invocation, job, out);
    printResult(
      invocation,
      { out, files },
      `Wrote ${files.length} files to ${out}. Its README.txt describes them.`,
    );
  },
};
