// A locale as the engine and the interface take it: a catalogue, and formats read from the platform's Intl.

import type { Locale } from "../engine/messages.ts";

/** ICU MessageFormat patterns, by their English pattern. */
export type Catalogue = Record<string, string>;

/** By the names in kDateFormats of src/i18n/formats.cpp. */
const DATE_STYLES: Record<string, Intl.DateTimeFormatOptions> = {
  full: { day: "numeric", month: "long", year: "numeric" },
  short_full: { day: "numeric", month: "short", year: "numeric" },
  day_month: { day: "numeric", month: "long" },
  short_day_month: { day: "numeric", month: "short" },
  month_year: { month: "long", year: "numeric" },
  short_month_year: { month: "short", year: "numeric" },
  short_month: { month: "short" },
};

/** Joins Intl's parts into a pattern, in which each part whose type is in `placeholders` is an argument. */
function joinParts(parts: { type: string; value: string }[], placeholders: Record<string, string>): string {
  return parts.map(({ type, value }) => placeholders[type] ?? value.replaceAll("'", "''")).join("");
}

function getDatePatterns(tag: string, options: Intl.DateTimeFormatOptions): string[] {
  const format = new Intl.DateTimeFormat(tag, { ...options, calendar: "gregory", timeZone: "UTC" });
  return Array.from({ length: 12 }, (_, month) =>
    joinParts(format.formatToParts(Date.UTC(2000, month, 15)), { day: "{day}", year: "{year}" }),
  );
}

function getListSeparators(tag: string, type: Intl.ListFormatType): string[] {
  const parts = new Intl.ListFormat(tag, { type }).formatToParts(["A", "B", "C"]);
  return parts.filter((part) => part.type === "literal").map(({ value }) => value);
}

export function createLocale(tag: string, messages: Catalogue): Locale {
  const numberFormat = new Intl.NumberFormat(tag, { numberingSystem: "latn" });
  const findSeparator = (number: number, type: string): string =>
    numberFormat.formatToParts(number).find((part) => part.type === type)?.value ?? "";
  const pluralRules = new Intl.PluralRules(tag);
  const [listSeparator = ", ", andSeparator = ", "] = getListSeparators(tag, "conjunction");
  return {
    tag,
    messages,
    decimal_separator: findSeparator(0.5, "decimal"),
    group_separator: findSeparator(100_000, "group"),
    smallest_grouped_integer: findSeparator(1000, "group") ? 1000 : 10_000,
    percent_pattern: joinParts(new Intl.NumberFormat(tag, { style: "percent" }).formatToParts(0.5), {
      integer: "{number}",
    }),
    list_separator: listSeparator,
    and_separator: andSeparator,
    or_separator: getListSeparators(tag, "disjunction")[1] ?? ", ",
    date_patterns: Object.fromEntries(
      Object.entries(DATE_STYLES).map(([style, options]) => [style, getDatePatterns(tag, options)]),
    ),
    integer_categories: Array.from({ length: 200 }, (_, count) => pluralRules.select(count)),
    fraction_categories: [0.5, 1.5, 2.5].map((count) => pluralRules.select(count)),
  };
}
