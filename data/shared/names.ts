import { requireValue } from "./values.ts";

export function splitWords(name: string): string[] {
  const plain = name.normalize("NFD").replace(/\p{M}|['’.]/gu, "");
  return plain.toLowerCase().match(/[a-z0-9]+/g) ?? [];
}

/** Returns a key that ignores word order, accents and stop words: "Devon East" matches "East Devon". */
export function makeSeatKey(name: string): string {
  const stopWords = ["and", "the", "of", "upon", "on", "city"];
  return splitWords(name)
    .filter((word) => !stopWords.includes(word))
    .sort()
    .join(" ");
}

/** Returns a lookup from seat name to id. `aliases` maps alternative names to official ones. */
export function makeSeatFinder(
  seats: { seat: string; name: string }[],
  aliases: Record<string, string> = {},
): (name: string) => string {
  const ids = new Map(seats.map(({ seat, name }) => [makeSeatKey(name), seat]));
  return (name) => requireValue(ids.get(makeSeatKey(aliases[name] ?? name)), `the seat "${name}"`);
}

export function getSurname(name: string): string {
  return splitWords(name).at(-1) ?? "";
}

interface Person {
  name: string;
  party: string;
}

/** Two candidates in one seat match if they share a surname and either a party or an initial. */
export function isSamePerson(a: Person, b: Person): boolean {
  if (a.name === "" || getSurname(a.name) !== getSurname(b.name)) return false;
  return a.name[0] === b.name[0] || (a.party === b.party && a.party !== "ind" && a.party !== "oth");
}

/** Converts "Louise Anne" and "McCALLUM" to "Louise McCallum". */
export function formatPersonName(given: string, capitals: string): string {
  const family = capitals.replace(/\p{Lu}{2,}/gu, (run) => run.charAt(0) + run.slice(1).toLowerCase());
  return `${given.split(" ")[0] ?? ""} ${family}`.trim();
}
