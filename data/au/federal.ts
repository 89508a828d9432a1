// An election for the House of Representatives.

import type { SourceRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { getSurname } from "../shared/names.ts";
import { writePolls } from "../shared/polls.ts";
import { requireValue, parseNumber, sumValues } from "../shared/values.ts";
import {
  readDivisions,
  readNotional2022,
  readTwoParty,
  readTwoPartyShares2025,
  makeSeatId,
  type Division,
} from "./aec.ts";
import {
  estimateContinuity,
  findWinner,
  writeBallots,
  writeCounts,
  type PreferentialCount,
  type CountsBySeat,
  type Member,
  type CandidateResult,
} from "./counts.ts";
import { readFederalHistory, writeFederalHistory } from "./history.ts";
import { readFederalPolls } from "./polls.ts";

/** By the year in which it took effect, a division's new name and its old one. */
const RENAMED: Record<number, Record<string, string>> = {
  2010: { mcmahon: "prospect", durack: "kalgoorlie" },
  2016: { fenner: "fraser", whitlam: "throsby", hunter: "charlton" },
  2019: {
    spence: "wakefield",
    clark: "denison",
    cooper: "batman",
    macnamara: "melbourne-ports",
    monash: "mcmillan",
    nicholls: "murray",
  },
};

const TERM_YEARS = 3;
const FIRST_WHOLE_COUNT = 2010;
const NO_COUNT: PreferentialCount = { candidates: [], transfers: [] };

function getFormerName(seat: string, year: number): string {
  return RENAMED[year]?.[seat] ?? seat;
}

/** Indexes the winners by state and surname, because the spelling of given names varies. */
function indexMembers(divisions: Map<string, Division>): Map<string, CandidateResult> {
  return new Map(
    [...divisions.values()].map((division) => {
      const winner = requireValue(findWinner(division), `the member for ${division.name}`);
      return [`${division.state} ${getSurname(winner.name)}`, winner];
    }),
  );
}

function findMember(
  candidate: CandidateResult,
  state: string,
  old: PreferentialCount | undefined,
  members: Map<string, CandidateResult>,
): Member | undefined {
  if (!candidate.sitting) return undefined;
  const here = old && findWinner(old);
  const before =
    here && getSurname(here.name) === getSurname(candidate.name)
      ? here
      : members.get(`${state} ${getSurname(candidate.name)}`);
  if (!before) return { party: candidate.party, firstTerm: true, byElection: true };
  return { party: before.party, firstTerm: !before.sitting, byElection: false };
}

export async function readHexes(
  builder: DatasetBuilder,
  year: number,
): Promise<Map<string, { column: number; row: number }>> {
  type Layouts = Record<string, { grid: [column: number, row: number, state: string, name: string][] }>;
  const layouts = JSON.parse(await builder.readText("au/maps/fed_hex_layouts.json")) as Layouts;
  const grid = layouts[`${String(year)}-FED`]?.grid ?? [];
  return new Map(grid.map(([column, row, , name]) => [makeSeatId(name), { column, row }]));
}

/** Writes the census of 2016, for elections after its publication in 2017. */
export async function writeTraits(builder: DatasetBuilder, seats: CountsBySeat): Promise<void> {
  if (builder.election.date < "2018") return;
  const sumColumns = (row: SourceRow, ...columns: string[]) =>
    sumValues(columns.map((column) => parseNumber(row(column))));
  builder.writeTable(
    { kind: "traits" },
    (await builder.readSheet("au/fed_results/armarium_2022_notional_2pp.xlsx", "Demographics"))
      .filter((row) => seats.has(makeSeatId(row("DivName"))))
      .map((row) => ({
        seat: makeSeatId(row("DivName")),
        class: sumColumns(row, "Occup_Manager", "Occup_Professional"),
        education: sumColumns(row, "HighestEduc_Bach", "HighestEduc_PGrad"),
        age: sumColumns(row, "Age65plus"),
        young: sumColumns(row, "Age20_24", "Age25_34"),
        owners: sumColumns(row, "Tenure_Owned"),
        mortgaged: sumColumns(row, "Tenure_Mortgage"),
        minority: 100 - sumColumns(row, "EnglishOnly"),
        muslim: sumColumns(row, "Relig_Islam"),
        no_religion: sumColumns(row, "Relig_NoReligion"),
        farms_and_mines: sumColumns(row, "Industry_Extractive"),
        earnings: Math.round(sumColumns(row, "MedianHouseholdIncome")),
      })),
  );
}

/** Reads the previous election's counts, keyed by this one's seats, each with its two-party vote on the new boundaries. */
async function readNotionalCounts(
  builder: DatasetBuilder,
  year: number,
  seats: string[],
  old: CountsBySeat,
): Promise<CountsBySeat> {
  if (year === 2025) return readNotional2022(builder, old);
  const [now, before] = [await readTwoParty(builder, year), await readTwoParty(builder, year - TERM_YEARS)];
  return new Map(
    seats.map((seat) => {
      const twoParty = now.get(seat)?.notional ?? before.get(getFormerName(seat, year))?.share;
      return [seat, { ...(old.get(getFormerName(seat, year)) ?? NO_COUNT), twoParty }];
    }),
  );
}

/** Reads the election before last. Its two-party share is the notional one minus the previous swing. */
async function readSecondLastCounts(
  builder: DatasetBuilder,
  year: number,
  notional: CountsBySeat,
): Promise<CountsBySeat> {
  const last = await readTwoParty(builder, year - TERM_YEARS);
  const counts =
    year - 2 * TERM_YEARS >= FIRST_WHOLE_COUNT
      ? await readDivisions(builder, year - 2 * TERM_YEARS)
      : undefined;
  return new Map(
    [...notional].map(([seat, { twoParty }]): [string, PreferentialCount] => {
      const then = getFormerName(seat, year);
      const vote = last.get(then);
      if (vote?.notional === undefined || twoParty === undefined) return [seat, NO_COUNT];
      const count = counts?.get(getFormerName(then, year - TERM_YEARS)) ?? NO_COUNT;
      return [seat, { ...count, twoParty: twoParty - (vote.share - vote.notional) }];
    }),
  );
}

export async function writeFederalElection(
  builder: DatasetBuilder,
  year: number,
): Promise<Map<string, Division>> {
  const divisions = await readDivisions(builder, year);
  const old = await readDivisions(builder, year - TERM_YEARS);
  const oldTwoParty = await readTwoParty(builder, year - TERM_YEARS);
  const notional = await readNotionalCounts(builder, year, [...divisions.keys()], old);
  const members = indexMembers(old);
  const hexes = await readHexes(builder, year);
  writeBallots(
    builder,
    [...divisions].map(([seat, { name, state, candidates }]) => {
      const before = old.get(getFormerName(seat, year));
      const moved =
        (notional.get(seat)?.twoParty ?? 0) - (oldTwoParty.get(getFormerName(seat, year))?.share ?? 0);
      return {
        seat,
        name,
        region: state,
        continuity: before ? estimateContinuity(moved) : 0,
        ...hexes.get(seat),
        candidates,
        heldBy: before && findWinner(before)?.party,
        findMember: (candidate) => findMember(candidate, state, before, members),
      };
    }),
  );
  await writeTraits(builder, divisions);

  const history = await readFederalHistory(builder);
  const describePastElection = (ago: number) => {
    const name = String(year - ago * TERM_YEARS);
    return {
      name,
      date: requireValue(
        history.find((one) => one.name === name),
        name,
      ).date,
      standing: divisions,
    };
  };
  writeCounts(builder, notional, describePastElection(1));
  writeCounts(builder, await readSecondLastCounts(builder, year, notional), describePastElection(2));
  writePolls(builder, await readFederalPolls(builder), describePastElection(1).date);
  await writeFederalHistory(builder);

  const twoPartyShares =
    year < 2025
      ? new Map([...(await readTwoParty(builder, year))].map(([seat, { share }]) => [seat, share]))
      : await readTwoPartyShares2025(builder);
  writeCounts(
    builder,
    new Map(
      [...divisions].map(([seat, count]) => [
        seat,
        { ...count, twoParty: requireValue(twoPartyShares.get(seat), seat) },
      ]),
    ),
  );
  return divisions;
}
