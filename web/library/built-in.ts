// Finding an election under Node: a built-in id, a directory or a packed file.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Args, InputError } from "../engine/engine.ts";
import { getPackagePath } from "../engine/paths.ts";
import { getElectionFileName } from "../site/manifest.ts";

export interface BuiltInElection {
  id: string;
  name: string;
  /** The name by language. */
  names: Record<string, string>;
  date: string;
  family: string;
  /** An unlisted election serves only to fit parameters. */
  listed: boolean;
  /** Whether it has a result. */
  past: boolean;
  /** The language of its readers, unless that is English. */
  locale?: string | undefined;
}

/** A checkout has the elections whole. The npm package has what their licences let it carry. */
function getBuiltInDirectory(): string {
  const whole = getPackagePath("build/elections");
  return existsSync(whole) ? whole : getPackagePath("dist/elections");
}

export function listBuiltInElections(): BuiltInElection[] {
  const index = join(getBuiltInDirectory(), "index.json");
  return existsSync(index) ? (JSON.parse(readFileSync(index, "utf8")) as BuiltInElection[]) : [];
}

/** The elections that fit and test the model. The example is excluded, because its seats are invented. */
export function listRealElections(): BuiltInElection[] {
  return listBuiltInElections().filter(({ id }) => id !== "example");
}

export function readShippedCatalogue(name: string): Promise<string | undefined> {
  const path = getPackagePath(`dist/locales/${name}`);
  return Promise.resolve(existsSync(path) ? readFileSync(path, "utf8") : undefined);
}

export function isBuiltIn(name: string): boolean {
  return listBuiltInElections().some(({ id }) => id === name);
}

export function readBuiltInElection(id: string, { lean = false } = {}): string {
  return readFileSync(join(getBuiltInDirectory(), getElectionFileName(id, lean)), "utf8");
}

/** How to open the election that `name` means. A built-in id comes first; "./NAME" is always a path. */
export async function resolveElection(name: string, { lean = false } = {}): Promise<Args<"open">> {
  if (isBuiltIn(name)) return { packed: readBuiltInElection(name, { lean }), file: name };
  const path = existsSync(name)
    ? name
    : ((await import("./training.ts")).findTrainingDirectory(name) ?? name);
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) {
    const ids = listBuiltInElections().flatMap(({ id, listed }) => (listed ? [id] : []));
    throw new InputError(`"${name}" is not a directory, a file or a built-in election (${ids.join(", ")}).`);
  }
  if (found.isDirectory())
    return { files: await (await import("../files/disk.ts")).readElectionDirectory(path) };
  return { packed: new TextDecoder().decode(readFileSync(name)), file: name };
}
