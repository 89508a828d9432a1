// Checks a catalogue against the English patterns that are its keys.

import { type MessageFormatElement, parse, TYPE } from "@formatjs/icu-messageformat-parser";
import type { Catalogue } from "./locale.ts";

/** Lists the arguments in `elements`. Throws on syntax that src/i18n/message.cpp does not evaluate. */
function listArguments(elements: MessageFormatElement[]): string[] {
  return elements.flatMap((element) => {
    if (element.type === TYPE.literal || element.type === TYPE.pound) return [];
    if (element.type === TYPE.argument || (element.type === TYPE.number && !element.style))
      return [element.value];
    const isCardinal =
      element.type === TYPE.plural && element.pluralType === "cardinal" && element.offset === 0;
    if (element.type === TYPE.select || (isCardinal && element.type === TYPE.plural))
      return [element.value, ...Object.values(element.options).flatMap(({ value }) => listArguments(value))];
    throw new Error(`{${element.value}} is not a plain, number, plural or select argument`);
  });
}

/** The forms that a pattern may append to the name of a noun argument, as in {party_dative}. */
const FORM_SUFFIX =
  /(_(name|short_name|number|gender|plural|indefinite|accusative|dative|genitive|locative|instrumental))+$/;

/** Returns the names of the arguments of `pattern`, without their form suffixes. */
export function getArgumentNames(pattern: string): Set<string> {
  const names = listArguments(parse(pattern, { ignoreTag: true }));
  return new Set(names.map((name) => name.replace(FORM_SUFFIX, "")));
}

/** Returns one message for each entry that is malformed, or that uses an argument which its key lacks. */
export function findCatalogueErrors(catalogue: Catalogue): string[] {
  return Object.entries(catalogue).flatMap(([key, pattern]) => {
    try {
      const expected = getArgumentNames(key);
      const unknown = [...getArgumentNames(pattern)].filter((name) => !expected.has(name));
      return unknown.map((name) => `the translation of "${key}" has the unknown argument {${name}}`);
    } catch (error) {
      return [`the translation of "${key}" is not valid ICU MessageFormat: ${(error as Error).message}`];
    }
  });
}
