// The Western Australian Electoral Commission's results.

import type { SourceRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { formatPersonName } from "../shared/names.ts";
import { requireValue } from "../shared/values.ts";
import { makeSeatId } from "./aec.ts";
import { computeTwoPartyShare, type CountsBySeat, type CandidateResult } from "./counts.ts";

export const DATES = { 2013: "2013-03-09", 2017: "2017-03-11" };
/** Districts of 2021 by their names at earlier elections. */
const RENAMED: Record<string, string> = {
  girrawheen: "landsdale",
  "alfred-cove": "bicton",
  gosnells: "thornlie",
  "ocean-reef": "burns-beach",
  wagin: "roe",
  kimberly: "kimberley",
};

export const makeDistrictId = (name: string): string => RENAMED[makeSeatId(name)] ?? makeSeatId(name);

function parseCandidate(builder: DatasetBuilder, row: SourceRow): CandidateResult {
  const [, family = "", given = ""] = /^(.*\p{Lu}{2}\S*) (.*)$/u.exec(row("candidate")) ?? [];
  return {
    party: builder.resolveParty(row("party").toLowerCase()),
    name: formatPersonName(given, family),
    votes: Number(row("votes")),
  };
}

export async function readCounts(builder: DatasetBuilder, year: number): Promise<CountsBySeat> {
  const readByDistrict = async (table: string) =>
    Map.groupBy(await builder.readTable(`au/wa_results/wa${String(year)}_${table}.csv`), (row) =>
      makeDistrictId(row("district")),
    );
  const pairs = await readByDistrict("tcp");
  const primaries = year > 2013 ? await readByDistrict("primary") : pairs;
  return new Map(
    [...primaries].map(([seat, rows]) => {
      const pair = requireValue(pairs.get(seat), seat).map((row) => parseCandidate(builder, row));
      const candidates = rows
        .map((row) => parseCandidate(builder, row))
        // Maylands lists a minor party's candidate of 2021 as a second copy of the Labor member.
        .map((one, index, all) =>
          all.findIndex(({ name }) => name === one.name) < index ? { ...one, party: "oth", name: "" } : one,
        )
        .map((one) => ({ ...one, final: pair.find(({ name }) => name === one.name)?.votes }));
      return [seat, { candidates, transfers: [], twoParty: computeTwoPartyShare(candidates) }];
    }),
  );
}
