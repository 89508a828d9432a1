// Which files a command may replace: only those that it wrote and that are unmodified since.

import { createHash, hash } from "node:crypto";
import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../engine/engine.ts";
import { type DirectoryTransaction, isContainedPath } from "./atomic-write.ts";

/** The SHA-256 digest of each file as it was written, by its relative path. */
export type DigestRecord = Map<string, string>;

const RECORD_FORMAT = 1;

/** Undefined if there is no such file. */
export async function hashFile(path: string): Promise<string | undefined> {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status) return undefined;
  if (!status.isFile()) return "not a file";
  const digest = createHash("sha256");
  for await (const chunk of createReadStream(path)) digest.update(chunk as Buffer);
  return digest.digest("hex");
}

/** The parsed record at `path`, or undefined if there is none. Throws if it is damaged or of a later format. */
export function readRecordFile<Content extends object>(path: string): Content | undefined {
  if (!existsSync(path)) return undefined;
  let record: Content & { format: number };
  try {
    record = JSON.parse(readFileSync(path, "utf8")) as typeof record;
    if (record.format <= RECORD_FORMAT) return record;
  } catch {
    throw new InputError(`${path} is damaged. Delete it, or write to an empty directory.`);
  }
  throw new InputError(`${path} was written by a newer Hustings, in format ${record.format}.`);
}

export function formatRecordFile(content: object): string {
  return `${JSON.stringify({ format: RECORD_FORMAT, ...content }, null, 2)}\n`;
}

export function readDigestRecord(directory: string, recordName: string): DigestRecord {
  const record = readRecordFile<{ digests?: Record<string, string> }>(join(directory, recordName));
  return new Map(Object.entries(record?.digests ?? {}).filter(([name]) => isContainedPath(name)));
}

export async function stageDigestRecord(
  transaction: DirectoryTransaction,
  recordName: string,
  digests: DigestRecord,
): Promise<void> {
  await transaction.stageFile(recordName, formatRecordFile({ digests: Object.fromEntries(digests) }));
}

/** Whether `name` exists with content other than what `record` says was written. */
export async function isUserFile(directory: string, name: string, record: DigestRecord): Promise<boolean> {
  const digest = await hashFile(join(directory, name));
  return digest !== undefined && digest !== record.get(name);
}

/** A single output file has a hidden file beside it, which lists the digests of what was written there. */
export function getDigestPath(path: string): string {
  return join(dirname(path), `.${basename(path)}.sha256`);
}

export function formatDigestLine(content: string): string {
  return `${hash("sha256", content)}\n`;
}

/** Throws if `outputPath` is one of `inputPaths`, under any name or link. */
export function checkNotInput(outputPath: string, inputPaths: string[]): void {
  const output = statSync(outputPath, { throwIfNoEntry: false, bigint: true });
  if (!output?.isFile()) return;
  for (const inputPath of inputPaths) {
    const input = statSync(inputPath, { throwIfNoEntry: false, bigint: true });
    if (input?.ino === output.ino && input.dev === output.dev)
      throw new InputError(`${outputPath} is an input of this command. Choose another path with --out.`);
  }
}
