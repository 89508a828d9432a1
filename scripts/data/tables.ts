import Papa from "papaparse";

/** A row of a source table, as a function from a column's heading or index to its trimmed text. */
export type SourceRow = (column: string | number) => string;
/** A row of a generated table. Undefined is a blank cell. */
export type OutputRow = Record<string, string | number | boolean | undefined>;

export interface TableLayout {
  /** Number of lines above the header row. */
  skip?: number;
  headless?: boolean;
  delimiter?: string;
}

export function toRows(cells: string[][], { skip = 0, headless = false }: TableLayout): SourceRow[] {
  const headings = headless ? [] : (cells[skip] ?? []);
  const indices = new Map(headings.map((heading, index) => [heading.trim(), index] as const).reverse());
  return cells.slice(headless ? skip : skip + 1).map((row) => (column) => {
    const index = typeof column === "number" ? column : indices.get(column);
    return index === undefined ? "" : (row[index] ?? "").trim();
  });
}

export function toCsv(rows: OutputRow[]): string {
  const formatCell = (value: OutputRow[string]) => {
    if (typeof value === "boolean") return value ? "yes" : "";
    return typeof value === "number" ? String(Number(value.toFixed(5))) : (value ?? "");
  };
  const fields = [
    ...new Set(rows.flatMap((row) => Object.keys(row).filter((key) => formatCell(row[key]) !== ""))),
  ];
  const data = rows.map((row) => fields.map((field) => formatCell(row[field])));
  return `${Papa.unparse({ fields, data }, { newline: "\n" })}\n`;
}

export function parseTable(text: string, delimiter: string, layout: TableLayout = {}): SourceRow[] {
  return toRows(Papa.parse<string[]>(text, { delimiter, skipEmptyLines: "greedy" }).data, layout);
}
