import type { BuildTables } from "../../scripts/data/dataset-builder.ts";
import { requireValue } from "../shared/values.ts";
import { redistributeVotes, readNotional2019, readOverlaps } from "../uk/boundaries.ts";
import { writeCampaign } from "../uk/election.ts";
import { findSittingMembers } from "../uk/members.ts";
import { readPollsSince2024 } from "../uk/polls.ts";
import {
  groupBySeat,
  readCandidacies,
  readSeats,
  sumVotes,
  isUnaffiliated,
  type Candidacy,
} from "../uk/results.ts";
import { writeTraits2021 } from "../uk/traits.ts";

/** An independent who kept their deposit is assumed to stand again. */
const DEPOSIT_THRESHOLD = 0.05;
/** Reported by polls, with no past result. */
const NEW_PARTIES = ["rb"];

function buildAssumedBallot(last: Candidacy[], member: Candidacy): Candidacy[] {
  const { seat } = member;
  const isStrongIndependent = (one: Candidacy) =>
    one.party === "ind" && one.votes >= DEPOSIT_THRESHOLD * sumVotes(last);
  const parties = new Set(
    last.filter((one) => !isStrongIndependent(one)).map((one) => (isUnaffiliated(one) ? "oth" : one.party)),
  );
  if (!seat.startsWith("N")) for (const party of NEW_PARTIES) parties.add(party);
  parties.delete(member.party);
  return [
    { ...member, sitting: true },
    ...last.filter((one) => isStrongIndependent(one) && one.name !== member.name),
    ...[...parties].sort().map((party) => ({ seat, party, name: "", member: "", sitting: false, votes: 0 })),
  ];
}

export const buildTables: BuildTables = async (builder) => {
  const last = await readCandidacies(builder, 2024);
  const members = findSittingMembers(last, []);
  const carried = redistributeVotes(await readCandidacies(builder, 2019), await readOverlaps(builder));
  await writeCampaign(builder, {
    boundaries: 2024,
    seats: await readSeats(builder, 2024),
    standing: [...groupBySeat(last)].flatMap(([seat, contest]) =>
      buildAssumedBallot(contest, requireValue(members.get(seat), seat)),
    ),
    earlier: [
      { year: 2024, candidacies: last },
      { year: 2019, notional: true, candidacies: await readNotional2019(builder, carried) },
    ],
    isBallotAssumed: true,
    polls: await readPollsSince2024(builder),
  });
  await writeTraits2021(builder);
};
