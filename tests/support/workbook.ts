import { createZipArchiveSync, ZipEntry } from "node:zlib";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** The index of each number format in styles.xml. */
const STYLES = { time: 1, fraction: 2, percent: 3 };

/** `mergedRows` merges a text cell with the cells beneath it. */
export type WorkbookCell =
  string | number | { value: number; style: keyof typeof STYLES } | { text: string; mergedRows: number };

function renderSheetXml(rows: WorkbookCell[][]): string {
  const merges: string[] = [];
  const renderCell = (value: WorkbookCell, column: number, row: number): string => {
    const reference = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (typeof value === "object") {
      if ("style" in value) return `<c ${reference} s="${STYLES[value.style]}"><v>${value.value}</v></c>`;
      const letter = String.fromCharCode(65 + column);
      merges.push(`<mergeCell ref="${letter}${row + 1}:${letter}${row + value.mergedRows}"/>`);
      return renderCell(value.text, column, row);
    }
    return typeof value === "number"
      ? `<c ${reference}><v>${value}</v></c>`
      : `<c ${reference} t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const body = rows.map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((value, column) => renderCell(value, column, row)).join("")}</row>`,
  );
  return `<worksheet xmlns="${MAIN}"><sheetData>${body.join("")}</sheetData><mergeCells>${merges.join("")}</mergeCells></worksheet>`;
}

/** The smallest .xlsx file that holds these sheets. */
export function createWorkbook(sheets: Record<string, WorkbookCell[][]>): Buffer {
  const all = Object.entries(sheets);
  const listed = all.map(([name], i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`);
  const related = all.map(
    (_, i) => `<Relationship Id="r${i}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${i}.xml"/>`,
  );
  const formats = [0, 22, 12, 10].map((id) => `<xf numFmtId="${id}"/>`); // General, then as in STYLES
  const overrides = [
    ["workbook", "sheet.main"],
    ["styles", "styles"],
    ...all.map((_, i) => [`worksheets/sheet${i}`, "worksheet"]),
  ].map(
    ([part, type]) =>
      `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const files = {
    "[Content_Types].xml": `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${overrides.join("")}</Types>`,
    "xl/styles.xml": `<styleSheet xmlns="${MAIN}"><cellXfs>${formats.join("")}</cellXfs></styleSheet>`,
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${related.join("")}</Relationships>`,
    ...Object.fromEntries(all.map(([, rows], i) => [`xl/worksheets/sheet${i}.xml`, renderSheetXml(rows)])),
  };
  const entries = Object.entries(files).map(([path, xml]) => ZipEntry.createSync(path, Buffer.from(xml)));
  return Buffer.concat([...createZipArchiveSync(entries)]);
}
