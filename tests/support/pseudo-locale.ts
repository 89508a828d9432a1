// Prints a Locale (src/i18n/locale.hpp) whose messages have no ASCII vowels and are 40% longer.

import { extractMessages } from "../../scripts/build/messages.ts";

const EXPANSION = 0.4;
const DATE_STYLES = {
  full: "{day} Séptémbémbér {year}",
  short_full: "{day} Sépt. {year}",
  day_month: "{day} Séptémbémbér",
  short_day_month: "{day} Sépt.",
  month_year: "Séptémbémbér {year}",
  short_month_year: "Sépt. {year}",
  short_month: "Sépt.",
};

function expandText(text: string): string {
  return text.replace(/<\/?\w+>|[A-Za-z]+ ?/g, (match) => {
    if (match.startsWith("<")) return match;
    const word = match.trimEnd().replace(/[aeiou]/gi, (vowel) => `${vowel}\u0308`.normalize());
    return word + "é".repeat(Math.round(EXPANSION * match.length)) + match.slice(match.trimEnd().length);
  });
}

/** In ICU MessageFormat, literal text is at even brace depths. */
function expandPattern(pattern: string): string {
  let depth = 0;
  return pattern.replace(/[{}]|[^{}]+/g, (token) => {
    depth += token === "{" ? 1 : token === "}" ? -1 : 0;
    return depth % 2 === 0 ? expandText(token) : token;
  });
}

console.log(
  JSON.stringify({
    tag: "qps",
    messages: Object.fromEntries(extractMessages().map((pattern) => [pattern, expandPattern(pattern)])),
    and_separator: expandText(" and "),
    or_separator: expandText(" or "),
    date_patterns: Object.fromEntries(
      Object.entries(DATE_STYLES).map(([style, pattern]) => [style, Array(12).fill(pattern)]),
    ),
  }),
);
