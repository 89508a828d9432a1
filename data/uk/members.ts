// Finds each seat's member at the dissolution and matches members to candidates.

import type { OutputRow } from "../../scripts/data/dataset-builder.ts";
import { isSamePerson, getSurname, splitWords } from "../shared/names.ts";
import { findMaximum, requireValue } from "../shared/values.ts";
import type { BoundaryOverlap } from "./boundaries.ts";
import { groupBySeat, sumVotes, type ByElection, type Candidacy } from "./results.ts";

export interface Member extends Candidacy {
  firstTerm: boolean;
  byElection: boolean;
  /** The party whose votes in the earlier results are this member's. */
  electedFor: string;
}

/** A member defends a new seat that takes at least this fraction of its population from their old one. */
const MIN_OVERLAP = 0.1;
/** Vote share from which a minor party's candidate is treated as having a personal vote. */
const MIN_PERSONAL_VOTE = 0.1;

/** The Library gives a few members' numbers to the wrong candidate, so a name must agree as well. */
function isSameMember(a: Candidacy, b: Candidacy): boolean {
  return (
    a.member !== "" &&
    a.member === b.member &&
    splitWords(a.name).some((word) => splitWords(b.name).includes(word))
  );
}

export function findWinner(candidacies: Candidacy[]): Candidacy {
  return requireValue(
    findMaximum(candidacies, ({ votes }) => votes),
    "a winner",
  );
}

/**
 * Relabels as independents the minor parties' candidates who have a personal vote: sitting members, earlier
 * winners, and those who stand again after a strong showing. Only earlier contests' votes are consulted.
 */
export function relabelIndependents(standing: Candidacy[], earlier: Candidacy[][]): void {
  const names = new Set(standing.map(({ name }) => name));
  const known = new Set(standing.filter(({ sitting }) => sitting).map(({ name }) => name));
  for (const contest of earlier) {
    const strong = MIN_PERSONAL_VOTE * sumVotes(contest);
    const winner = findWinner(contest);
    for (const one of contest) {
      if (one.party !== "oth" || !(one === winner || (one.votes >= strong && names.has(one.name)))) continue;
      one.party = "ind";
      known.add(one.name);
    }
  }
  for (const one of standing) if (one.party === "oth" && known.has(one.name)) one.party = "ind";
}

/** Returns the sitting members, keyed by the code of the seat that elected them. */
export function findSittingMembers(last: Candidacy[], byElections: ByElection[]): Map<string, Member> {
  const members = new Map<string, Member>();
  for (const [seat, contest] of groupBySeat(last)) {
    const winner = findWinner(contest);
    members.set(seat, { ...winner, firstTerm: !winner.sitting, byElection: false, electedFor: winner.party });
  }
  for (const { seat, candidacies } of byElections) {
    const winner = findWinner(candidacies);
    const before = requireValue(members.get(seat), `the member for ${seat}`);
    const { firstTerm, electedFor } =
      before.member === winner.member ? before : { firstTerm: true, electedFor: winner.party };
    members.set(seat, { ...winner, firstTerm, byElection: true, electedFor });
  }
  return members;
}

export interface Ballot {
  candidates: OutputRow[];
  retiring: string | undefined;
  continuity: number;
}

/** Builds one seat's candidate rows, in the alphabetical order of the ballot paper. */
export function buildBallot(
  standing: Candidacy[],
  parents: BoundaryOverlap[],
  members: Map<string, Member>,
): Ballot {
  const main = requireValue(
    findMaximum(parents, ({ newSeatFraction }) => newSeatFraction),
    "a seat's predecessor",
  );
  const defending = parents
    .filter(({ newSeatFraction }) => newSeatFraction >= MIN_OVERLAP)
    .map(({ old }) => members.get(old));
  const findCandidacy = (member: Member) =>
    standing.find((one) => isSameMember(member, one)) ??
    standing.find(({ name }) => name !== "" && name === member.name);
  const candidates = standing
    .toSorted(
      (a, b) =>
        getSurname(a.name).localeCompare(getSurname(b.name), "en") || a.name.localeCompare(b.name, "en"),
    )
    .map((one) => {
      const { seat, party, name } = one;
      const self = defending.find((member) => member && findCandidacy(member) === one);
      return {
        seat,
        party,
        candidate: name,
        incumbent: self !== undefined,
        first_term: self?.firstTerm,
        byelection_winner: self?.byElection,
        defected_from: self?.electedFor === party ? undefined : self?.electedFor,
      };
    });
  const defended = candidates.some(({ incumbent }) => incumbent);
  return {
    candidates,
    retiring: defended ? undefined : members.get(main.old)?.party,
    continuity: main.newSeatFraction,
  };
}

/** Converts `contest` to rows that name its winner and any candidate in `standing`, with the current spelling. */
export function toNamedVoteRows(contest: Candidacy[], standing: Candidacy[]): OutputRow[] {
  const winner = findWinner(contest);
  return contest.map((one) => {
    const again = standing.find((now) => isSameMember(one, now) || isSamePerson(one, now));
    const candidate = again?.name ?? (one === winner ? one.name : "");
    return { seat: one.seat, party: one.party, candidate, votes: one.votes };
  });
}
