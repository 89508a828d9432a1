// Atomic output under Node. Content is written and flushed under a temporary name, then renamed into place, so
// a kill or a full disk leaves the old output or the new one.

import { createHash, hash } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../engine/engine.ts";

export type OutputContent = string | Uint8Array | AsyncIterable<string | Uint8Array>;

/** The size and SHA-256 digest of a staged file. */
export interface StagedFile {
  size: number;
  digest: string;
}

interface CommitPlan {
  writes: string[];
  removals: string[];
}

/** Holds the files of a committed transaction that have yet to be renamed into place. */
const COMMIT_DIRECTORY = ".hustings-commit";
const PLAN_FILE = ".plan.json";
const LOCK_ATTEMPTS = 20;
const LOCK_RETRY_MS = 100;

/** Whether `name` is a relative path that stays inside its directory. */
export function isContainedPath(name: string): boolean {
  return name.split(/[/\\]/).every((part) => part !== "" && part !== "..");
}

function isProcessRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function getTemporaryPrefix(targetName: string): string {
  return `.hustings-temporary-${hash("sha256", targetName).slice(0, 8)}-`;
}

/** Removes what killed processes left in `parent`, and returns the entries that belong to running ones. */
function removeStaleTemporaries(parent: string, prefix: string): string[] {
  return fs.readdirSync(parent).flatMap((name) => {
    if (!name.startsWith(prefix)) return [];
    const pid = Number(name.slice(prefix.length));
    if (pid === process.pid) return [];
    if (isProcessRunning(pid)) return [join(parent, name)];
    fs.rmSync(join(parent, name), { recursive: true, force: true });
    return [];
  });
}

function wrapWriteError(path: string, error: unknown): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!syscall) return error;
  const cause = code === "ENOSPC" || code === "EDQUOT" ? `the disk is full (${code})` : code;
  return new InputError(`Cannot write ${path}: ${cause}. It is unchanged.`, { cause: error });
}

/** Writes and flushes `path`, with the permissions of `target` if that exists. */
async function writeFlushedFile(path: string, content: OutputContent, target: string): Promise<StagedFile> {
  const digest = createHash("sha256");
  const descriptor = fs.openSync(path, "w");
  try {
    const mode = fs.statSync(target, { throwIfNoEntry: false })?.mode;
    if (mode !== undefined) fs.fchmodSync(descriptor, mode);
    const chunks = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
    for await (const chunk of chunks) {
      fs.writeFileSync(descriptor, chunk);
      digest.update(chunk);
    }
    fs.fsyncSync(descriptor);
    return { size: fs.fstatSync(descriptor).size, digest: digest.digest("hex") };
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Replaces the file at `path`, or the one that it links to. A device or a pipe is written directly. */
export async function writeFileAtomically(path: string, content: string): Promise<void> {
  const status = fs.statSync(path, { throwIfNoEntry: false });
  if (status && !status.isFile()) return fs.writeFileSync(path, content);
  const target = status ? fs.realpathSync(path) : path;
  const prefix = getTemporaryPrefix(basename(target));
  const temporary = join(dirname(target), prefix + process.pid);
  try {
    removeStaleTemporaries(dirname(target), prefix);
    await writeFlushedFile(temporary, content, target);
    fs.renameSync(temporary, target);
  } catch (error) {
    if (fs.existsSync(temporary)) fs.rmSync(temporary);
    throw wrapWriteError(path, error);
  }
}

/** Moves the files of a committed transaction into place. Repeating it after a kill is safe. */
function applyCommit(directory: string): void {
  const commitDirectory = join(directory, COMMIT_DIRECTORY);
  const planPath = join(commitDirectory, PLAN_FILE);
  if (fs.existsSync(planPath)) {
    const { writes, removals } = JSON.parse(fs.readFileSync(planPath, "utf8")) as CommitPlan;
    for (const name of writes.filter(isContainedPath)) {
      const source = join(commitDirectory, name);
      if (fs.existsSync(source)) fs.renameSync(source, join(directory, name));
    }
    for (const name of removals.filter(isContainedPath)) fs.rmSync(join(directory, name), { force: true });
  }
  fs.rmSync(commitDirectory, { recursive: true, force: true });
}

/** The path of the latest committed version of `name`, even if its writer was killed before renaming it. */
export function resolveCommittedPath(directory: string, name: string): string {
  const pending = join(directory, COMMIT_DIRECTORY, name);
  return fs.existsSync(pending) ? pending : join(directory, name);
}

/** The entries of `directory`, without those of transactions. Empty if it does not exist. */
export function listOutputEntries(directory: string): string[] {
  if (!fs.existsSync(directory)) return [];
  return fs.readdirSync(directory).filter((name) => !name.startsWith(".hustings-temporary-"));
}

/** Changes several files of one directory together. Declare it with `using`: without commit(), nothing changes. */
export class DirectoryTransaction {
  readonly directory: string;
  /** Also the lock. It is inside an existing directory, and beside a new one. */
  readonly #workDirectory: string;
  readonly #isNewDirectory: boolean;
  readonly #plan: CommitPlan = { writes: [], removals: [] };

  private constructor(directory: string, workDirectory: string, isNewDirectory: boolean) {
    this.directory = directory;
    this.#workDirectory = workDirectory;
    this.#isNewDirectory = isNewDirectory;
  }

  /** Locks `directory` against other processes, and completes any commit that was interrupted. */
  static async begin(directory: string): Promise<DirectoryTransaction> {
    for (let attempt = 1; ; attempt++) {
      const isNew = !fs.existsSync(directory);
      if (!isNew && !fs.statSync(directory).isDirectory())
        throw new InputError(`${directory} is a file; expected a directory.`);
      const parent = isNew ? dirname(resolve(directory)) : directory;
      const prefix = getTemporaryPrefix(isNew ? basename(resolve(directory)) : "");
      const workDirectory = join(parent, prefix + process.pid);
      let otherLock: string | undefined;
      try {
        fs.rmSync(workDirectory, { recursive: true, force: true });
        fs.mkdirSync(join(workDirectory, "new"), { recursive: true });
        [otherLock] = removeStaleTemporaries(parent, prefix);
        if (otherLock === undefined && isNew === !fs.existsSync(directory)) {
          if (!isNew) applyCommit(directory);
          return new DirectoryTransaction(directory, workDirectory, isNew);
        }
        fs.rmSync(workDirectory, { recursive: true });
      } catch (error) {
        throw wrapWriteError(directory, error);
      }
      if (attempt >= LOCK_ATTEMPTS) {
        throw new InputError(
          `Another hustings process is writing ${directory}. If none is running, delete ${otherLock}.`,
        );
      }
      await sleep(LOCK_RETRY_MS * (0.5 + Math.random()));
    }
  }

  /** Files are renamed into place in the order in which they are staged. */
  async stageFile(name: string, content: OutputContent): Promise<StagedFile> {
    const path = join(this.#workDirectory, "new", name);
    try {
      fs.mkdirSync(dirname(path), { recursive: true });
      const staged = await writeFlushedFile(path, content, join(this.directory, name));
      this.#plan.writes.push(name);
      return staged;
    } catch (error) {
      throw wrapWriteError(this.directory, error);
    }
  }

  stageRemoval(name: string): void {
    this.#plan.removals.push(name);
  }

  commit(): void {
    const staged = join(this.#workDirectory, "new");
    const descriptors: number[] = [];
    try {
      if (this.#isNewDirectory) return fs.renameSync(staged, resolve(this.directory));
      for (const name of this.#plan.writes) {
        const target = join(this.directory, name);
        fs.mkdirSync(dirname(target), { recursive: true });
        // While the old file is open, replacing it frees no blocks, which keeps the renames close together.
        if (descriptors.length < 100 && fs.existsSync(target)) descriptors.push(fs.openSync(target, "r"));
      }
      fs.writeFileSync(join(staged, PLAN_FILE), JSON.stringify(this.#plan), { flush: true });
      fs.renameSync(staged, join(this.directory, COMMIT_DIRECTORY));
    } catch (error) {
      throw wrapWriteError(this.directory, error);
    }
    applyCommit(this.directory);
    for (const descriptor of descriptors) fs.closeSync(descriptor);
  }

  [Symbol.dispose](): void {
    fs.rmSync(this.#workDirectory, { recursive: true, force: true });
  }
}
