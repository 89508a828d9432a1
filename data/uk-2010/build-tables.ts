import type { SourceRow, BuildTables } from "../../scripts/data/dataset-builder.ts";
import { makeSeatKey, getSurname } from "../shared/names.ts";
import { requireValue } from "../shared/values.ts";
import { readNotional2005 } from "../uk/boundaries.ts";
import { writeCampaign, writeResult } from "../uk/election.ts";
import { findWinner, type Member } from "../uk/members.ts";
import { NORRIS_FILE, readNorrisTraits } from "../uk/norris.ts";
import { readNationalPolls } from "../uk/polls.ts";
import { groupBySeat, readCandidacies, readSeats, isUnaffiliated, type Candidacy } from "../uk/results.ts";

/** Members who left a party other than their seat's notional winner, with the party that they were elected for. */
const ELECTED_FOR: Record<string, string> = { "Andrew Pelling": "con" };

const makePersonKey = (name: string) => `${name.charAt(0)} ${getSurname(name.replace(/ MP$/, ""))}`;

/** Returns the keys of the winners of 2005 who were not already members. */
function findNewMembers(norris: SourceRow[]): Set<string> {
  return new Set(
    norris.flatMap((row) => {
      const party = { 1: "Con", 2: "Lab", 3: "LD" }[row("Win05")];
      return party && Number(row(`${party}Inc05`)) === 0
        ? [`${party.toLowerCase()} ${makePersonKey(row(`${party}ppc05`))}`]
        : [];
    }),
  );
}

/** The notional result names nobody, so the members are the sitting candidates, or else its winners. */
function inferMembers(
  standing: Candidacy[],
  notional: Candidacy[],
  newMembers: Set<string>,
): Map<string, Member> {
  const now = groupBySeat(standing);
  return new Map(
    [...groupBySeat(notional)].map(([seat, contest]) => {
      const winner = findWinner(contest);
      const sitting = requireValue(now.get(seat), seat).filter((one) => one.sitting);
      const member = sitting.find(({ party }) => party === winner.party) ?? sitting[0] ?? winner;
      const party = member.party === "oth" ? "ind" : member.party;
      const leftParty = (party === "ind" || party === "spk") && !isUnaffiliated(winner);
      const firstTerm = newMembers.has(`${party} ${makePersonKey(member.name)}`);
      return [
        seat,
        {
          ...member,
          party,
          firstTerm,
          byElection: false,
          electedFor: ELECTED_FOR[member.name] ?? (leftParty ? winner.party : party),
        },
      ];
    }),
  );
}

export const buildTables: BuildTables = async (builder) => {
  const seats = await readSeats(builder, 2010);
  const standing = await readCandidacies(builder, 2010);
  const notional = await readNotional2005(builder);
  const norris = await builder.readTable(NORRIS_FILE);
  await writeCampaign(builder, {
    boundaries: 2010,
    seats,
    standing,
    earlier: [{ year: 2005, notional: true, candidacies: notional }],
    members: inferMembers(standing, notional, findNewMembers(norris)),
    polls: await readNationalPolls(builder),
  });
  const traitsByName = new Map(
    norris.map((row) => [makeSeatKey(row("Seat05")), readNorrisTraits(row, 2010)]),
  );
  builder.writeTable(
    { kind: "traits" },
    seats.map(({ seat, name }) => ({ seat, ...traitsByName.get(makeSeatKey(name)) })),
  );
  writeResult(builder, seats, standing);
};
