// Great Britain from 1997 to 2005, from Pippa Norris's constituency database. These elections serve for fitting.

import type { OutputRow, SourceRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { makeSeatKey, splitWords } from "../shared/names.ts";
import { writePolls, type Shares } from "../shared/polls.ts";
import { findMaximum, mapValues, parseNumber, sumValues } from "../shared/values.ts";
import { readHistoricalResults, writeBritishHistory } from "./history.ts";
import { readNationalPolls } from "./polls.ts";
import { getElectionDate } from "./results.ts";

export const NORRIS_FILE = "uk/results/norris_1992-2005_by_constituency.csv";
const YEARS = [1992, 1997, 2001, 2005];
const SCOTLAND = "11";
const WALES = "10";

/** The database has no column for the Speaker, or for an independent member who stands again. */
const RELABELLED: Record<string, [from: string, to: string]> = {
  "West Bromwich West 1997": ["lab", "spk"],
  "Glasgow Springburn 2001": ["oth", "spk"],
  "Glasgow North East 2001": ["oth", "spk"],
  "Glasgow North East 2005": ["lab", "spk"],
  "Wyre Forest 2005": ["oth", "ind"],
};

interface HistoricalSeat {
  name: string;
  region: string;
  votes: (year: number) => Shares;
  /** Absent for a seat that the database does not hold on these boundaries. */
  row?: SourceRow;
}

const formatShortYear = (year: number) => String(year).slice(2);

function readNorrisVotes(row: SourceRow, year: number): Shares {
  const sumColumns = (...columns: string[]) =>
    sumValues(columns.map((column) => parseNumber(row(`${column}vt${formatShortYear(year)}`))));
  const nationalist = row("Region") === WALES ? "pc" : "snp";
  const named = mapValues({ con: 0, lab: 0, ld: 0, ukip: 0, grn: 0 }, (_, party) => sumColumns(party));
  return { ...named, [nationalist]: sumColumns("snp", "pc", "nat"), oth: sumColumns("oth", "bnp", "ref") };
}

function getVotes(seat: HistoricalSeat, year: number): { party: string; votes: number }[] {
  const [from, to] = RELABELLED[`${seat.name} ${String(year)}`] ?? [];
  return Object.entries(seat.votes(year)).flatMap(([party, votes]) =>
    votes ? [{ party: to !== undefined && party === from ? to : party, votes }] : [],
  );
}

/** Returns a past result, in which a winning "oth" is relabelled as one independent. */
function getEarlierVotes(seat: HistoricalSeat, year: number): { party: string; votes: number }[] {
  const all = getVotes(seat, year);
  const winner = findMaximum(all, ({ votes }) => votes);
  if (winner?.party === "oth") winner.party = "ind";
  return all;
}

function findHolder(seat: HistoricalSeat, year: number | undefined): string | undefined {
  return year === undefined
    ? undefined
    : findMaximum(getEarlierVotes(seat, year), ({ votes }) => votes)?.party;
}

/** Returns whether `party` fields the sitting member, or undefined if the database has no value. */
function isIncumbentStanding(row: SourceRow | undefined, party: string, year: number): boolean | undefined {
  const column = { con: "ConInc05", lab: "LabInc05", ld: "LDInc05" }[party];
  if (year === 2005 && column === undefined) return row?.("Retire05") === "0" ? undefined : false;
  const flag = parseNumber(
    row?.(year === 2005 ? (column ?? "") : `${party}inc${formatShortYear(year)}`) ?? "",
  );
  return flag === undefined ? undefined : flag === 1;
}

function buildCandidateRows(seat: HistoricalSeat, year: number, [last, before]: number[]): OutputRow[] {
  const held = findHolder(seat, last);
  const gained =
    before !== undefined && findHolder(seat, before) !== undefined && findHolder(seat, before) !== held;
  return getVotes(seat, year)
    .map(({ party }) => party)
    .sort()
    .map((party) => {
      const incumbent = party === "spk" || (isIncumbentStanding(seat.row, party, year) ?? party === held);
      const fresh = last === undefined ? undefined : isIncumbentStanding(seat.row, party, last);
      return {
        seat: seat.name,
        party,
        incumbent,
        first_term: incumbent && party !== "spk" && (gained || fresh === false),
        defected_from: party === "spk" && held !== "spk" ? held : undefined,
      };
    });
}

/** Reads the latest census published before `year`: 1991 or 2001. */
export function readNorrisTraits(row: SourceRow, year: number): OutputRow {
  const sumColumns = (...columns: string[]) =>
    row(columns[0] ?? "") === "" ? undefined : sumValues(columns.map((column) => parseNumber(row(column))));
  return year > 2003
    ? {
        class: sumColumns("SEG1_01", "SEG2_01", "SEG3_01"),
        unqualified: sumColumns("NoQual01"),
        age: sumColumns("Pension01"),
        owners: sumColumns("OwnOcc01"),
        minority: sumColumns("Nonwhite01"),
        manufacturing: sumColumns("Manfact01"),
        unemployed: sumColumns("Dole01"),
        cars: sumColumns("Car01"),
      }
    : {
        class: sumColumns("seg_i", "seg_ii"),
        age: sumColumns("pension91"),
        young: sumColumns("age16_24"),
        owners: sumColumns("ownocc91"),
        social_renters: sumColumns("council91", "hse_ass91"),
        minority: sumColumns("nonwhite91"),
        unemployed: sumColumns("dole97"),
        cars: sumColumns("car91"),
      };
}

/** The database has Scotland only on its boundaries of 2005; the Library's table gives it for 2001. */
async function readScottishSeats(builder: DatasetBuilder): Promise<HistoricalSeat[]> {
  const results = (await readHistoricalResults(builder)).filter(
    ({ region, election }) => region === "Scotland" && (election === "1997" || election === "2001"),
  );
  return [...Map.groupBy(results, ({ name }) => makeSeatKey(name)).values()].map((both) => ({
    name: both[0]?.name ?? "",
    region: SCOTLAND,
    votes: (year) => both.find(({ election }) => election === String(year))?.votes ?? {},
  }));
}

export async function writeNorrisElection(builder: DatasetBuilder, year: number): Promise<void> {
  const earlier = YEARS.filter((one) => one < year).slice(-2);
  earlier.reverse();
  const last = earlier[0] ?? year;
  const seats: HistoricalSeat[] = (await builder.readTable(NORRIS_FILE))
    .filter((row) => year === 2005 || row("Region") !== SCOTLAND)
    .map((row) => ({
      name: row("Seat05"),
      region: row("Region"),
      votes: (one: number) => readNorrisVotes(row, one),
      row,
    }))
    // The vote in South Staffordshire was postponed in 2005.
    .filter((seat) => getVotes(seat, year).length > 0);
  if (year === 2001) seats.push(...(await readScottishSeats(builder)));

  const ballots = seats.map((seat) => ({ seat, candidates: buildCandidateRows(seat, year, earlier) }));
  const makeSeatId = (seat: HistoricalSeat) => splitWords(seat.name).join("-");
  builder.writeTable(
    { kind: "seats" },
    ballots.map(({ seat, candidates }) => ({
      seat: makeSeatId(seat),
      name: seat.name,
      region: seat.region,
      retiring: candidates.some(({ incumbent }) => incumbent) ? undefined : findHolder(seat, last),
    })),
  );
  builder.writeTable(
    { kind: "candidates" },
    ballots.flatMap(({ seat, candidates }) => candidates.map((one) => ({ ...one, seat: makeSeatId(seat) }))),
  );
  builder.writeTable(
    { kind: "traits" },
    seats.flatMap((seat) =>
      seat.row ? [{ seat: makeSeatId(seat), ...readNorrisTraits(seat.row, year) }] : [],
    ),
  );
  for (const one of earlier) {
    builder.writeTable(
      { kind: "earlier", name: String(one), date: getElectionDate(one) },
      seats.flatMap((seat) =>
        getEarlierVotes(seat, one).map((votes) => ({ seat: makeSeatId(seat), ...votes })),
      ),
    );
  }
  builder.writeTable(
    { kind: "result" },
    seats.flatMap((seat) => getVotes(seat, year).map((votes) => ({ seat: makeSeatId(seat), ...votes }))),
  );
  writePolls(builder, await readNationalPolls(builder), getElectionDate(last));
  await writeBritishHistory(builder);
}
