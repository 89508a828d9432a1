// A general election on the boundaries of 2010 or 2024, from the Commons Library's tables.

import type { DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { markLeaders } from "../shared/leaders.ts";
import { writePolls, type Poll } from "../shared/polls.ts";
import { requireValue } from "../shared/values.ts";
import { readFinalCodes, makeIdentityOverlaps, type BoundaryOverlap } from "./boundaries.ts";
import { writeBritishHistory } from "./history.ts";
import {
  buildBallot,
  toNamedVoteRows,
  relabelIndependents,
  findSittingMembers,
  findWinner,
  type Member,
} from "./members.ts";
import {
  groupBySeat,
  getElectionDate,
  readByElections,
  isUnaffiliated,
  type ByElection,
  type Candidacy,
  type Constituency,
} from "./results.ts";
import { SEAT_NAMES } from "./rivals.ts";

export interface EarlierResult {
  year: number;
  notional?: boolean;
  /** On this election's boundaries. */
  candidacies: Candidacy[];
}

export interface CampaignInputs {
  boundaries: 2010 | 2024;
  seats: Constituency[];
  standing: Candidacy[];
  /** The latest first. */
  earlier: [EarlierResult, ...EarlierResult[]];
  /** For an election on new boundaries: how they overlap the old, and the last result on those. */
  redrawn?: { overlaps: BoundaryOverlap[]; last: Candidacy[] };
  /** The sitting members, for an election whose previous result has no candidate names. */
  members?: Map<string, Member>;
  /** True before nominations: `standing` is then as of the last election, and by-elections are dated changes. */
  isBallotAssumed?: boolean;
  polls: Poll[];
}

/** A by-election is evidence about a new seat that takes at least this fraction of its population from there. */
const MIN_OVERLAP = 0.15;

function findSeatAliases(name: string): string[] {
  return Object.keys(SEAT_NAMES).filter((other) => SEAT_NAMES[other] === name);
}

async function writeMaps(builder: DatasetBuilder, boundaries: number): Promise<void> {
  const hexes = `uk/maps/uk-constituencies-${String(boundaries)}.hexjson`;
  const outlines = `uk/maps/pcon_${String(boundaries)}_boundaries_BUC.geojson`;
  builder.addFile({ kind: "hexes", file: "hexes.hexjson" }, await builder.readBytes(hexes));
  if (builder.election.listed === false) return;
  builder.addFile(
    { kind: "outlines", file: "outlines.geojson", optional: true },
    await builder.readBytes(outlines),
  );
}

function writeByElections(
  builder: DatasetBuilder,
  held: ByElection[],
  overlaps: BoundaryOverlap[],
  now: Map<string, Candidacy[]>,
) {
  const rows = held.flatMap(({ date, seat: voted, candidacies }) =>
    overlaps
      .filter(({ old, newSeatFraction }) => old === voted && newSeatFraction >= MIN_OVERLAP)
      .flatMap(({ seat, newSeatFraction }) =>
        toNamedVoteRows(candidacies, now.get(seat) ?? []).map((row) => ({
          ...row,
          seat,
          date,
          overlap: newSeatFraction,
        })),
      ),
  );
  builder.writeTable({ kind: "byelections" }, rows);
}

/** Writes every pre-election table except the traits. */
export async function writeCampaign(builder: DatasetBuilder, campaign: CampaignInputs): Promise<void> {
  const { seats, standing, earlier, redrawn } = campaign;
  const last = redrawn?.last ?? earlier[0].candidacies;
  const overlaps = redrawn?.overlaps ?? makeIdentityOverlaps(seats);
  const byElections = campaign.members ? [] : await readByElections(builder, earlier[0].year);
  relabelIndependents(standing, [
    ...[last, ...earlier.map(({ candidacies }) => candidacies)].flatMap((all) => [
      ...groupBySeat(all).values(),
    ]),
    ...byElections.map(({ candidacies }) => candidacies),
  ]);

  const members = campaign.members ?? findSittingMembers(last, campaign.isBallotAssumed ? [] : byElections);
  const now = groupBySeat(standing);
  const parents = groupBySeat(overlaps);
  const finalCodes = campaign.boundaries === 2024 ? [...(await readFinalCodes(builder))] : [];
  const ballots = seats.map(({ seat, name, region }) => ({
    seat,
    name,
    aliases: [finalCodes.find(([, final]) => final === seat)?.[0], ...findSeatAliases(name)]
      .filter(Boolean)
      .join("|"),
    region,
    ...buildBallot(requireValue(now.get(seat), `candidates in ${name}`), parents.get(seat) ?? [], members),
  }));
  builder.writeTable(
    { kind: "seats" },
    ballots.map((ballot) => ({ ...ballot, candidates: undefined })),
  );
  builder.writeTable(
    { kind: "candidates" },
    markLeaders(
      builder,
      ballots.flatMap(({ candidates }) => candidates),
    ),
  );

  for (const { year, notional, candidacies } of earlier) {
    builder.writeTable(
      { kind: "earlier", name: `${String(year)}${notional ? " notional" : ""}`, date: getElectionDate(year) },
      [...groupBySeat(candidacies)].flatMap(([seat, contest]) =>
        toNamedVoteRows(contest, now.get(seat) ?? []),
      ),
    );
  }
  writeByElections(builder, byElections, overlaps, now);
  if (campaign.isBallotAssumed) {
    builder.writeTable(
      { kind: "changes", name: "by-elections" },
      byElections.map(({ seat, date, candidacies }) => {
        const { party, name } = findWinner(candidacies);
        return { seat, date, change: "byelection", party, member: name };
      }),
    );
  }
  writePolls(builder, campaign.polls, getElectionDate(earlier[0].year));
  await writeBritishHistory(builder);
  await writeMaps(builder, campaign.boundaries);
}

/** Writes the result. Must follow writeCampaign, which relabels independents in `candidacies`. */
export function writeResult(builder: DatasetBuilder, seats: Constituency[], candidacies: Candidacy[]): void {
  const declared = new Map(seats.map((one) => [one.seat, one.declared]));
  builder.writeTable(
    { kind: "result" },
    candidacies.map(({ seat, party, name, votes }) => ({
      seat,
      party,
      // The party identifies any other candidate, and the names would add a tenth to the download.
      candidate: isUnaffiliated({ party }) ? name : "",
      votes,
      declared: declared.get(seat),
    })),
  );
}
