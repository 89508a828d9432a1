// Records the input hash of each output, so that an incremental build skips it.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { computeSha256 } from "./fetch.ts";

/** Hashes the files at or under `paths`, except those named `excludedName`. A missing path counts as empty. */
export function hashPaths(paths: string[], excludedName?: string): string {
  const hashPath = (path: string): string => {
    if (!existsSync(path)) return "";
    if (!statSync(path).isDirectory()) return computeSha256(readFileSync(path));
    const names = readdirSync(path).filter((name) => name !== excludedName);
    return computeSha256(
      names
        .sort()
        .map((name) => name + hashPath(join(path, name)))
        .join(),
    );
  };
  return computeSha256(paths.map(hashPath).join());
}

/** Runs `build` unless `outputs` exist and `stamp` holds the hash `inputs`. Returns true if it ran. */
export async function rebuildIfStale(
  stamp: string,
  inputs: string,
  outputs: string[],
  build: () => Promise<void>,
): Promise<boolean> {
  if ([stamp, ...outputs].every(existsSync) && readFileSync(stamp, "utf8") === inputs) return false;
  for (const path of [stamp, ...outputs]) rmSync(path, { recursive: true, force: true });
  await build();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, inputs);
  return true;
}
