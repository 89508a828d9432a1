// Extracts the English patterns, which are the catalogues' keys, from the sources.
// Usage: node scripts/build/messages.ts LANGUAGE prints those that locales/LANGUAGE.json lacks.

import { globSync, readFileSync } from "node:fs";
import type { Catalogue } from "../../web/i18n/locale.ts";

const STRING_LITERAL = /"(?:[^"\\\n]|\\.)*"/g;
const MESSAGE_CALL = new RegExp(
  String.raw`(?:\btranslate\(|\bMessage\{)((?:\s*${STRING_LITERAL.source})+)`,
  "g",
);

/** Returns the patterns in order of first use. Adjacent C++ literals are concatenated. */
export function extractMessages(): string[] {
  const sources = globSync(["src/**/*.{cpp,hpp}", "web/**/*.ts"]).toSorted();
  const patterns = sources.flatMap((path) =>
    [...readFileSync(path, "utf8").matchAll(MESSAGE_CALL)].map(([, literals = ""]) =>
      [...literals.matchAll(STRING_LITERAL)].map(([literal]) => JSON.parse(literal) as string).join(""),
    ),
  );
  return [...new Set(patterns)];
}

if (import.meta.main) {
  const catalogue = JSON.parse(readFileSync(`locales/${process.argv[2]}.json`, "utf8")) as Catalogue;
  const missing = extractMessages().filter((pattern) => !Object.hasOwn(catalogue, pattern));
  console.log(JSON.stringify(Object.fromEntries(missing.map((pattern) => [pattern, ""])), null, 2));
}
