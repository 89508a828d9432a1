// The Interior Ministry's results for the Congress of Deputies.

import type { DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { requireValue, sumValues } from "../shared/values.ts";

const PROVINCE_COUNT = 52;

export interface Province {
  seat: string;
  name: string;
  region: string;
  /** Fixed by decree before the vote. */
  weight: number;
  blankVotes: number;
  /** Each list that stood. Its votes and seats are outcomes. */
  lists: { label: string; votes: number; seats: number }[];
}

/** Reads the election held in the month of `date`. */
export async function readProvinces(builder: DatasetBuilder, date: string): Promise<Province[]> {
  const file = `es/results/PROV_02_${date.slice(0, 7).replace("-", "")}_1.xlsx`;
  const rows = await builder.readSheet(file, 1, { headless: true });
  const headerIndex = rows.findIndex((row) => row(0) === "Nombre de Comunidad");
  const header = requireValue(rows[headerIndex], `the header of ${file}`);
  const labels = requireValue(rows[headerIndex - 1], `the lists of ${file}`);
  const headings: string[] = [];
  while (header(headings.length)) headings.push(header(headings.length));
  const voteColumns = [...headings.keys()].filter((column) => headings[column] === "Votos");
  return rows.slice(headerIndex + 1, headerIndex + 1 + PROVINCE_COUNT).map((row) => {
    const lists = voteColumns
      .map((column) => ({
        label: labels(column),
        votes: Number(row(column)),
        seats: Number(row(column + 1)),
      }))
      .filter(({ votes }) => votes > 0);
    return {
      seat: `es-${row(1).padStart(2, "0")}`,
      name: row(2),
      region: row(0),
      weight: sumValues(lists.map(({ seats }) => seats)),
      blankVotes: Number(row(headings.indexOf("Votos en blanco"))),
      lists,
    };
  });
}
