// A preferential count in one seat, and the tables that follow from it.

import type { OutputRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { markLeaders } from "../shared/leaders.ts";
import { isSamePerson } from "../shared/names.ts";
import { findMaximum, sumValues } from "../shared/values.ts";

export interface CandidateResult {
  party: string;
  name: string;
  /** First preferences. */
  votes: number;
  /** Votes at the final count; set only for the final two candidates. */
  final?: number | undefined;
  /** A member, for this seat or another, when the election was called. */
  sitting?: boolean;
}

export interface VoteTransfer {
  round: number;
  from: string;
  to: string;
  votes: number;
}

export interface PreferentialCount {
  /** In the order of the ballot paper. Empty for a seat that has only a two-party vote. */
  candidates: CandidateResult[];
  transfers: VoteTransfer[];
  /** Labor's share. */
  twoParty?: number | undefined;
}

/** By seat id. */
export type CountsBySeat = Map<string, PreferentialCount>;

const isCoalitionParty = (party: string) => party === "lib" || party === "nat";

export function findWinner({ candidates }: PreferentialCount): CandidateResult | undefined {
  return findMaximum(
    candidates.filter(({ final }) => final),
    ({ final }) => final ?? 0,
  );
}

/** Returns Labor's share of the final count, or undefined unless it is Labor against the Coalition. */
export function computeTwoPartyShare(candidates: CandidateResult[]): number | undefined {
  const pair = candidates.filter(({ final }) => final !== undefined);
  const labor = pair.find(({ party }) => party === "alp");
  if (!labor || !pair.some(({ party }) => isCoalitionParty(party))) return undefined;
  return (labor.final ?? 0) / sumValues(pair.map(({ final }) => final));
}

/** Returns the notional holder. New boundaries can move a seat only between Labor and the Coalition. */
export function findNotionalHolder(count: PreferentialCount): string | undefined {
  const party = findWinner(count)?.party;
  if (count.twoParty === undefined || (party !== undefined && party !== "alp" && !isCoalitionParty(party)))
    return party;
  if (count.twoParty > 0.5) return "alp";
  return party !== undefined && isCoalitionParty(party) ? party : "lib";
}

/** Estimates the unchanged fraction of a seat from `moved`, the boundary change in its two-party share. */
export function estimateContinuity(moved: number): number {
  // Swapping a tenth of a seat's voters for neighbours ten points away moves it by one point.
  const lost = 10 * Math.abs(moved);
  return lost < 0.002 ? 1 : Number(Math.max(0.5, 1 - lost).toFixed(2));
}

/** Writes an earlier result, with names spelt as in `earlier.standing`; without `earlier`, this election's result. */
export function writeCounts(
  builder: DatasetBuilder,
  counts: CountsBySeat,
  earlier?: { name: string; date: string; standing: CountsBySeat },
): void {
  const rows = [...counts].flatMap(([seat, count]): OutputRow[] => {
    const now = earlier?.standing.get(seat)?.candidates ?? [];
    const winner = earlier ? findNotionalHolder(count) : findWinner(count)?.party;
    const candidates = count.candidates.map((candidate) => ({
      seat,
      party: candidate.party,
      candidate: now.find((other) => isSamePerson(candidate, other))?.name ?? candidate.name,
      votes: candidate.votes,
      final: candidate.final,
    }));
    const [first = { seat }, ...rest] = candidates;
    return winner === undefined ? [] : [{ ...first, winner, two_party: count.twoParty }, ...rest];
  });
  const name = earlier ? { name: earlier.name } : {};
  builder.writeTable(earlier ? { kind: "earlier", ...name, date: earlier.date } : { kind: "result" }, rows);
  builder.writeTable(
    { kind: "transfers", ...name },
    [...counts].flatMap(([seat, { transfers }]) => transfers.map((transfer) => ({ seat, ...transfer }))),
  );
}

export interface Member {
  party: string;
  firstTerm: boolean;
  byElection: boolean;
}

export interface SeatInputs {
  seat: string;
  name: string;
  region: string;
  continuity: number;
  column?: number | undefined;
  row?: number | undefined;
  candidates: CandidateResult[];
  /** The party of the member for the seat that this one succeeds. */
  heldBy: string | undefined;
  findMember: (candidate: CandidateResult) => Member | undefined;
}

export function writeBallots(builder: DatasetBuilder, seats: SeatInputs[]): void {
  builder.writeTable(
    { kind: "seats" },
    seats.map(({ candidates, heldBy, findMember, ...facts }) => ({
      ...facts,
      retiring: candidates.some(findMember) ? undefined : heldBy,
    })),
  );
  builder.writeTable(
    { kind: "candidates" },
    markLeaders(
      builder,
      seats.flatMap(({ seat, candidates, findMember }) =>
        candidates.map((candidate) => {
          const member = findMember(candidate);
          return {
            seat,
            party: candidate.party,
            candidate: candidate.name,
            incumbent: member !== undefined,
            first_term: member?.firstTerm,
            byelection_winner: member?.byElection,
            defected_from: member?.party === candidate.party ? undefined : member?.party,
          };
        }),
      ),
    ),
  );
}
