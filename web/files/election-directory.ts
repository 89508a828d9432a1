// An election's directory, wherever its files are kept.

import { InputError } from "../engine/engine.ts";
import { decodeText, type TextFile, toUserFile } from "./table.ts";
import { stripSheetName } from "./names.ts";

export const MANIFEST_FILE = "election.json";
const PARAMETERS_FILE = "parameters.json";

/** The engine is left to say what is wrong with a manifest. */
function listManifestFiles(manifest: string): string[] {
  try {
    const { tables } = JSON.parse(manifest) as { tables: { file: unknown }[] };
    return tables.flatMap(({ file }) => (typeof file === "string" && file ? [file] : []));
  } catch {
    return [];
  }
}

/** election.json and the files that it needs. `read` gives a path's bytes, or nothing if it is absent. */
export async function collectElectionFiles(
  read: (path: string) => Promise<Uint8Array | undefined>,
): Promise<TextFile[]> {
  const loadFile = async (name: string): Promise<TextFile[]> => {
    if (/^([\\/]|\w:)|(^|[\\/])\.\.([\\/]|$)/.test(name)) {
      throw new InputError(`${MANIFEST_FILE} names "${name}", which is outside its directory.`);
    }
    const bytes = await read(stripSheetName(name));
    if (!bytes) return [];
    const isTable = name !== MANIFEST_FILE && name !== PARAMETERS_FILE;
    return [isTable ? await toUserFile(name, bytes) : { name, text: await decodeText(name, bytes) }];
  };
  const [manifest] = await loadFile(MANIFEST_FILE);
  if (!manifest)
    throw new InputError(`The directory has no ${MANIFEST_FILE}. "hustings new" makes one from tables.`);
  const names = new Set([PARAMETERS_FILE, ...listManifestFiles(manifest.text)]);
  return [manifest, ...(await Promise.all([...names].map(loadFile))).flat()];
}
