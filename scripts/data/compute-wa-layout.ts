// Computes assets/layouts/wa-2021.csv, a hexagon for each Western Australian district, from their centroids.
// Run it with `node scripts/data/compute-wa-layout.ts`; it needs the mirror.

import { writeFile } from "node:fs/promises";
import { makeFetcher } from "./fetch.ts";
import { readSourceLock, ROOT } from "./source-lock.ts";
import { parseTable, toCsv } from "./tables.ts";

interface Point {
  x: number;
  y: number;
}

const ROW_HEIGHT = Math.sqrt(3) / 2;
/** Scales the radius below the cells' total area, so that the map has no holes. */
const RADIUS_SCALE = 0.85;
/** Elongates the map from north to south, as the populated coast is. */
const ASPECT_SCALE = 1.35;
const GRID_RADIUS = 12;

const getCellCentre = (column: number, row: number): Point => ({
  x: column + (row & 1) / 2,
  y: row * ROW_HEIGHT,
});
const computeSquaredDistance = (a: Point, b: Point) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;

/** Keeps each district's bearing from the middle one, and spaces them evenly by their rank in distance. */
function spreadRadially(points: Point[]): Point[] {
  const computeMedian = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
  const middle = { x: computeMedian(points.map(({ x }) => x)), y: computeMedian(points.map(({ y }) => y)) };
  const distances = points.map((place) => computeSquaredDistance(place, middle));
  return points.map((place) => {
    const rank = distances.filter((distance) => distance < computeSquaredDistance(place, middle)).length;
    const radius = RADIUS_SCALE * Math.sqrt(((rank + 0.5) * ROW_HEIGHT) / Math.PI);
    const bearing = Math.atan2(place.y - middle.y, place.x - middle.x);
    return { x: (radius * Math.cos(bearing)) / ASPECT_SCALE, y: radius * Math.sin(bearing) * ASPECT_SCALE };
  });
}

/** Minimises the squared distance from districts to `targets` by pairwise swaps of cells. */
function assignCells(targets: Point[]): { column: number; row: number }[] {
  const span = Array.from({ length: 2 * GRID_RADIUS }, (_, place) => place - GRID_RADIUS);
  const cells = span
    .flatMap((row) => span.map((column) => ({ column, row, ...getCellCentre(column, row) })))
    .map((cell, place) => ({ ...cell, held: targets[place] }));
  const computeCost = (cell: Point, held: Point | undefined) =>
    held ? computeSquaredDistance(cell, held) : 0;
  for (let improved = true; improved;) {
    improved = false;
    for (const a of cells) {
      for (const b of cells) {
        if (
          computeCost(a, b.held) + computeCost(b, a.held) >=
          computeCost(a, a.held) + computeCost(b, b.held) - 1e-9
        )
          continue;
        [a.held, b.held] = [b.held, a.held];
        improved = true;
      }
    }
  }
  return targets.flatMap((target) => cells.filter(({ held }) => held === target));
}

const centroids = await makeFetcher(readSourceLock())("au/maps/wa2021_centroids_regions.DERIVED.csv");
const districts = parseTable(centroids.toString(), ",");
const PERTH_LATITUDE = (32 * Math.PI) / 180;
const cells = assignCells(
  spreadRadially(
    districts.map((row) => ({ x: Number(row("lon")) * Math.cos(PERTH_LATITUDE), y: -Number(row("lat")) })),
  ),
);
const left = Math.min(...cells.map(({ column }) => column));
// An even shift keeps the odd rows odd.
const top = Math.min(...cells.map(({ row }) => row)) & ~1;
const rows = cells.map(({ column, row }, place) => ({
  district: districts[place]?.("district"),
  region: districts[place]?.("region"),
  column: column - left,
  row: row - top,
}));
await writeFile(`${ROOT}/assets/layouts/wa-2021.csv`, toCsv(rows));
