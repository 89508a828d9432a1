// The --locale and --messages options.

import { readFileSync } from "node:fs";
import { type Engine, InputError } from "../engine/engine.ts";
import { applyTranslation } from "../i18n/apply-translation.ts";
import type { Catalogue } from "../i18n/locale.ts";
import { DEFAULT_TRANSLATION, type Translation } from "../i18n/translate.ts";
import { readShippedCatalogue } from "../library/built-in.ts";
import { loadTranslation } from "../library/translation.ts";
import type { Invocation, OptionSpec } from "./command.ts";

export const localeOptions: Record<string, OptionSpec> = {
  locale: { value: "TAG", help: "the language of text for readers (default: the election's, or English)" },
  messages: { value: "FILE", help: "a JSON catalogue that adds to or overrides that language's" },
};

interface EngineLanguage {
  translation: Translation;
  overrides: Catalogue | undefined;
  /** Whether the first election to be opened chooses the locale. */
  followsElection: boolean;
}

const engineLanguages = new WeakMap<Engine, EngineLanguage>();

function readMessagesFile(path: string | undefined): Catalogue | undefined {
  if (path === undefined) return undefined;
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    const catalogue = JSON.parse(text) as Catalogue;
    if (Object.values(catalogue).every((pattern) => typeof pattern === "string")) return catalogue;
  } catch {
    // Reported below.
  }
  throw new InputError(`${path} must be a JSON object that maps each English message to its translation.`);
}

/** Applies the options to a new engine, if the command has them. */
export async function applyLocaleOptions(invocation: Invocation, engine: Engine): Promise<void> {
  if (!invocation.acceptsOption("locale")) return;
  const locale = invocation.getText("locale");
  const overrides = readMessagesFile(invocation.getText("messages"));
  const translation = await loadTranslation(locale ?? "en", overrides, readShippedCatalogue);
  engineLanguages.set(engine, { translation, overrides, followsElection: locale === undefined });
  if (locale ?? overrides) await applyTranslation(engine, translation);
}

/** Stops any election that is opened later from choosing the locale. */
export function ignoreElectionLocales(engine: Engine): void {
  const language = engineLanguages.get(engine);
  if (language) language.followsElection = false;
}

/** Adopts the locale of the first election, unless --locale was given. Returns whether it did. */
export async function adoptElectionLocale(engine: Engine, locale: string): Promise<boolean> {
  const language = engineLanguages.get(engine);
  if (!language?.followsElection) return false;
  language.followsElection = false;
  if (!locale) return false;
  // A language with no catalogue still gets its own formats and the election's own words.
  language.translation = await loadTranslation(
    locale,
    language.overrides,
    async (name) => (await readShippedCatalogue(name)) ?? "{}",
  );
  await applyTranslation(engine, language.translation);
  return true;
}

export function getEngineTranslation(engine: Engine): Translation {
  return engineLanguages.get(engine)?.translation ?? DEFAULT_TRANSLATION;
}
