// Writing a site into a directory, where it replaces an earlier edition and touches nothing else.

import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../engine/engine.ts";
import { type DirectoryTransaction, isContainedPath } from "../output/atomic-write.ts";
import { formatRecordFile, hashFile, readRecordFile } from "../output/ownership.ts";
import { ARCHIVE_INDEX, isArchivedPath } from "./archive.ts";
import { createHeaderFiles, HASHED_DIRECTORY } from "./headers.ts";
import type { ArchivedEdition, Site } from "./site-types.ts";

const RECORD_FILE = ".hustings-site.json";
/** Files that a publisher may supply or edit. Such a version is kept. */
const CUSTOMISABLE_FILES = [...Object.keys(createHeaderFiles()), "404.html"];

interface SiteRecord {
  /** What `publish` wrote, outside the archive. It replaces or removes no other file. */
  files: string[];
  /** The SHA-256 digest of each as it was written. Absent from the records of version 0.1. */
  digests?: Record<string, string>;
  /** The assets among `files` that only the previous edition uses. */
  retired?: string[];
  /** The rival forecasts and odds that went in only as their scores. */
  withheld?: string[];
}

export interface WrittenSite {
  /** The size of each file of the edition. */
  files: Record<string, number>;
  /** The publisher's own versions of CUSTOMISABLE_FILES. */
  kept: string[];
}

function readSiteRecord(directory: string): SiteRecord {
  const path = join(directory, RECORD_FILE);
  const record = readRecordFile<SiteRecord>(path) ?? { files: [] };
  if (!Array.isArray(record.files))
    throw new InputError(`${path} is damaged. Publish into an empty directory.`);
  return { ...record, files: record.files.filter(isContainedPath) };
}

export function readArchivedEditions(directory: string): ArchivedEdition[] {
  return readRecordFile<{ editions?: ArchivedEdition[] }>(join(directory, ARCHIVE_INDEX))?.editions ?? [];
}

/** The assets to keep for pages that are still open at the previous edition. */
function listRetiredAssets(record: SiteRecord, site: Site, withheld: string[]): string[] {
  const unused = record.files.filter((path) => path.startsWith(HASHED_DIRECTORY) && !site.has(path));
  const newlyUnused = unused.filter((path) => !record.retired?.includes(path));
  const retired = newlyUnused.length > 0 ? newlyUnused : unused;
  // An election that was published with figures that are now withheld must not stay online.
  const hasNewlyWithheld = withheld.some((name) => !record.withheld?.includes(name));
  return retired.filter((path) => !(hasNewlyWithheld && /\.json(\.br)?$/.test(path)));
}

export async function writeSite(
  transaction: DirectoryTransaction,
  site: Site,
  withheld: string[],
): Promise<WrittenSite> {
  const { directory } = transaction;
  const record = readSiteRecord(directory);
  const recorded = new Set(record.files);
  if (site.size === 1 && recorded.size > 1)
    throw new InputError(
      `${directory} holds a published site, which --single-file would break. Choose another directory.`,
    );
  const isUnmodified = (path: string, digest: string): boolean =>
    recorded.has(path) &&
    (record.digests ? record.digests[path] === digest : !CUSTOMISABLE_FILES.includes(path));

  const written: WrittenSite = { files: {}, kept: [] };
  const digests: Record<string, string> = {};
  // All content is created concurrently, so that compression on the thread pool overlaps with the rest.
  const files = await Promise.all(
    [...site].map(async ([path, createContent]) => [path, await createContent()] as const),
  );
  for (const [path, content] of files) {
    written.files[path] = Buffer.byteLength(content);
    if (isArchivedPath(path)) {
      if (!existsSync(join(directory, path))) await transaction.stageFile(path, content);
      continue;
    }
    const [existing, digest] = [await hashFile(join(directory, path)), hash("sha256", content)];
    // An asset is named by its content, so any other content there is damage.
    const isReplaceable =
      existing === undefined ||
      isUnmodified(path, existing) ||
      path === ARCHIVE_INDEX ||
      path.startsWith(HASHED_DIRECTORY);
    if (existing !== digest && !isReplaceable) {
      if (CUSTOMISABLE_FILES.includes(path)) {
        written.kept.push(path);
        continue;
      }
      const cause = recorded.has(path) ? "it has been edited" : "Hustings did not write it";
      throw new InputError(
        `${join(directory, path)} is in the way, and ${cause}. Move it, or publish into another directory.`,
      );
    }
    if (existing !== digest) await transaction.stageFile(path, content);
    digests[path] = digest;
  }

  const retired = new Set(listRetiredAssets(record, site, withheld));
  for (const path of record.files.filter((file) => !site.has(file))) {
    const existing = await hashFile(join(directory, path));
    if (existing === undefined || !isUnmodified(path, existing)) continue;
    if (retired.has(path)) digests[path] = existing;
    else transaction.stageRemoval(path);
  }
  await transaction.stageFile(
    RECORD_FILE,
    formatRecordFile({ files: Object.keys(digests), digests, retired: [...retired], withheld }),
  );
  transaction.commit();
  return written;
}
