// Maps results from one set of constituency boundaries to the next.

import type { DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { findMaximum, requireValue } from "../shared/values.ts";
import { groupBySeat, resolveParty, sumVotes, isUnaffiliated, type Candidacy } from "./results.ts";

export interface BoundaryOverlap {
  old: string;
  seat: string;
  /** Fraction of the old seat's population that lies in the new one. */
  oldSeatFraction: number;
  /** Fraction of the new seat's population that lies in the old one. */
  newSeatFraction: number;
}

export function makeIdentityOverlaps(seats: { seat: string }[]): BoundaryOverlap[] {
  return seats.map(({ seat }) => ({ old: seat, seat, oldSeatFraction: 1, newSeatFraction: 1 }));
}

/** Maps the provisional codes of five Scottish seats to their final codes of 2024. */
export async function readFinalCodes(builder: DatasetBuilder): Promise<Map<string, string>> {
  const rows = await builder.readTable("uk/results/revised_scottish_ons_codes.csv", { headless: true });
  return new Map(rows.map((row) => [row(0), row(2)]));
}

export async function readOverlaps(builder: DatasetBuilder): Promise<BoundaryOverlap[]> {
  const final = await readFinalCodes(builder);
  const rows = await builder.readTable("uk/results/overlaps_2010_to_2024_boundaries.csv", { headless: true });
  return rows.map((row) => ({
    old: row(1),
    seat: final.get(row(3)) ?? row(3),
    oldSeatFraction: Number(row(9)),
    newSeatFraction: Number(row(10)),
  }));
}

/** Apportions each old seat's votes by population. A merged row keeps the candidate with the most votes. */
export function redistributeVotes(candidacies: Candidacy[], overlaps: BoundaryOverlap[]): Candidacy[] {
  const old = groupBySeat(candidacies);
  const parts = overlaps.flatMap(({ old: from, seat, oldSeatFraction }) =>
    requireValue(old.get(from), `the result in ${from}`).map((one) => ({
      ...one,
      seat,
      votes: one.votes * oldSeatFraction,
    })),
  );
  const groups = Map.groupBy(parts, (one) => `${one.seat} ${isUnaffiliated(one) ? one.name : one.party}`);
  return [...groups.values()]
    .map((group) => ({
      ...requireValue(
        findMaximum(group, ({ votes }) => votes),
        "a candidate",
      ),
      votes: Math.round(sumVotes(group)),
    }))
    .filter(({ votes }) => votes > 0);
}

function makeUnnamedCandidacy(seat: string, party: string, votes: string): Candidacy {
  return { seat, party, name: "", member: "", sitting: false, votes: Number(votes) };
}

/** Reads the official notional result of 2019, with candidate names taken from `carried`. */
export async function readNotional2019(builder: DatasetBuilder, carried: Candidacy[]): Promise<Candidacy[]> {
  const final = await readFinalCodes(builder);
  const rows = await builder.readTable("uk/results/notional2019_on_2024_boundaries.csv", { headless: true });
  const resolveNotionalParty = (key: string, abbreviation: string) => {
    if (/^IND\dV$/.test(key)) return "ind";
    return resolveParty(builder, { BRXV: "BRX", "Commons Speaker": "Spk" }[key] ?? abbreviation);
  };
  const notional = rows
    .filter((row) => row(11) !== "TOTOTHV" && row(11) !== "MAXOTHV")
    .map((row) =>
      makeUnnamedCandidacy(final.get(row(2)) ?? row(2), resolveNotionalParty(row(11), row(13)), row(12)),
    );

  const real = groupBySeat(carried.toSorted((a, b) => b.votes - a.votes));
  return [...groupBySeat(notional)].flatMap(([seat, votes]) => {
    const unclaimed = [...requireValue(real.get(seat), `the old seats under ${seat}`)];
    return votes
      .sort((a, b) => b.votes - a.votes)
      .map((one) => {
        const index = unclaimed.findIndex((person) =>
          isUnaffiliated(one) ? isUnaffiliated(person) : person.party === one.party,
        );
        const [person] = index < 0 ? [] : unclaimed.splice(index, 1);
        return person ? { ...one, name: person.name, member: person.member } : one;
      });
  });
}

export async function readNotional2005(builder: DatasetBuilder): Promise<Candidacy[]> {
  return (await builder.readTable("uk/results/notional2005_on_2010_boundaries.csv"))
    .filter((row) => row("votes") !== "votes")
    .map((row) =>
      makeUnnamedCandidacy(
        row("constituency_id"),
        resolveParty(builder, row("mnis_party_abbrev")),
        row("votes"),
      ),
    );
}
