// Readers' text that TypeScript writes. Its arguments are plain text, so a pattern needs only substitution.

import type { Catalogue } from "./locale.ts";

/** A language tag and its catalogue. */
export interface Translation {
  tag: string;
  messages: Catalogue;
}

export type Translate = (pattern: string, values?: Record<string, string>) => string;

export const DEFAULT_TRANSLATION: Translation = { tag: "en-GB", messages: {} };

export const getLanguage = (tag: string): string => tag.replace(/-.*/, "").toLowerCase();

/** The asset or file of a catalogue that ships with Hustings. */
export const getCatalogueName = (tag: string): string => `locale-${getLanguage(tag)}.json`;

/** The canonical form of a BCP 47 tag, or undefined if `tag` is not one. Plain "en" is British English. */
export function parseLocaleTag(tag: string): string | undefined {
  try {
    return tag.toLowerCase() === "en" ? DEFAULT_TRANSLATION.tag : Intl.getCanonicalLocales(tag)[0];
  } catch {
    return undefined;
  }
}

export function createTranslator({ messages }: Translation): Translate {
  return (pattern, values = {}) =>
    (messages[pattern] || pattern)
      .replaceAll("''", "'")
      .replace(/\{(\w+)\}/g, (whole, name: string) => values[name] ?? whole);
}
