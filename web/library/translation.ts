// Finding a locale's catalogue, for the library and the command line.

import { InputError } from "../engine/engine.ts";
import type { Catalogue } from "../i18n/locale.ts";
import { getCatalogueName, getLanguage, parseLocaleTag, type Translation } from "../i18n/translate.ts";

/** Reads a file of dist/locales. Undefined if there is none. */
export type CatalogueReader = (name: string) => Promise<string | undefined>;

/** The shipped catalogue of `locale`, with `overrides` on top. Throws if there is neither. */
export async function loadTranslation(
  locale: string,
  overrides: Catalogue | undefined,
  readCatalogue: CatalogueReader,
): Promise<Translation> {
  const tag = parseLocaleTag(locale);
  if (!tag) throw new InputError(`The locale is "${locale}"; expected a language tag such as de or fr-CA.`);
  const shipped = getLanguage(tag) === "en" ? "{}" : await readCatalogue(getCatalogueName(tag));
  if (shipped === undefined && !overrides)
    throw new InputError(
      `Hustings has no catalogue for the locale "${tag}". Choose en, de, fr or es, or supply messages of your own.`,
    );
  const [error] = overrides
    ? (await import("../i18n/validate-catalogue.ts")).findCatalogueErrors(overrides)
    : [];
  if (error) throw new InputError(`In the supplied messages, ${error}.`);
  const translated = Object.entries(overrides ?? {}).filter(([, pattern]) => pattern !== "");
  return {
    tag,
    messages: { ...(JSON.parse(shipped ?? "{}") as Catalogue), ...Object.fromEntries(translated) },
  };
}
