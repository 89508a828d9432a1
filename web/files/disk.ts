// Reading tables and election directories under Node.

import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { InputError } from "../engine/engine.ts";
import { resolveCommittedPath } from "../output/atomic-write.ts";
import { collectElectionFiles, MANIFEST_FILE } from "./election-directory.ts";
import { checkFileSize, type TextFile, toUserFile, toUserFiles } from "./table.ts";
import { stripSheetName } from "./names.ts";

function readFileBytes(path: string): Uint8Array {
  try {
    checkFileSize(path, statSync(path).size);
    return readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    const causes: Record<string, string> = {
      ENOENT: "does not exist",
      EISDIR: "is a directory, not a table",
    };
    throw new InputError(`${path} ${causes[code] ?? `cannot be read (${code})`}.`, { cause: error });
  }
}

export async function readUserFile(path: string, read?: TextFile["read"]): Promise<TextFile> {
  return { ...(await toUserFile(path, readFileBytes(stripSheetName(path)))), read };
}

/** As readUserFile, but a whole workbook gives all of its tables. */
export async function readUserFiles(path: string): Promise<TextFile[]> {
  if (stripSheetName(path) !== path) return [await readUserFile(path)];
  return toUserFiles(path, readFileBytes(path));
}

export async function readElectionDirectory(directory: string): Promise<TextFile[]> {
  if (!existsSync(join(directory, MANIFEST_FILE))) {
    throw new InputError(
      `${directory} has no ${MANIFEST_FILE}. "hustings new" makes an election's directory from tables.`,
    );
  }
  const root = realpathSync(directory) + sep;
  return collectElectionFiles((name) => {
    const path = resolveCommittedPath(directory, name);
    if (!existsSync(path)) return Promise.resolve(undefined);
    // A directory from someone else must not reach other files, which packing could then publish.
    if (!realpathSync(path).startsWith(root))
      throw new InputError(`${path} is a link to outside its directory.`);
    return Promise.resolve(readFileBytes(path));
  });
}
