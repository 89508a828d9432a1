// Cell parsers and small aggregation functions.

/** Returns undefined for a blank, a dash or any other non-numeric cell. */
export function parseNumber(cell: string): number | undefined {
  const value = Number(cell.replaceAll(",", ""));
  return cell === "" || Number.isNaN(value) ? undefined : value;
}

export function parsePercent(cell: string): number | undefined {
  const value = parseNumber(cell);
  return value === undefined ? undefined : value / 100;
}

export function sumValues(values: Iterable<number | undefined>): number {
  let total = 0;
  for (const value of values) total += value ?? 0;
  return total;
}

export function findMaximum<T>(items: Iterable<T>, getKey: (item: T) => number): T | undefined {
  let best: T | undefined;
  for (const item of items) if (best === undefined || getKey(item) > getKey(best)) best = item;
  return best;
}

/** Returns `value`, or throws an error that names `description` if it is undefined. */
export function requireValue<T>(value: T | undefined, description: string): T {
  if (value === undefined) throw new Error(`cannot find ${description}`);
  return value;
}

export function mapValues<From, To>(
  record: Record<string, From>,
  transform: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, transform(value, key)]));
}

export function addDays(date: string, days: number): string {
  return Temporal.PlainDate.from(date).add({ days }).toString();
}

export function formatIsoDate(year: string, month: string, day: string): string {
  return `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

/** Converts "13/12/2019 02:30" to "2019-12-13 02:30"; the time is optional. */
export function parseDayFirstDate(cell: string): string {
  return cell.replace(/^(\d+)\/(\d+)\/(\d{4})/, (_, day: string, month: string, year: string) =>
    formatIsoDate(year, month, day),
  );
}

/** Converts "2 May 2025" to "2025-05-02". */
export function parseLongDate(cell: string): string {
  return new Date(`${cell} UTC`).toISOString().slice(0, 10);
}
