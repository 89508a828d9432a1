import type { BuildTables, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import {
  estimateContinuity,
  findWinner,
  writeBallots,
  writeCounts,
  type PreferentialCount,
  type CountsBySeat,
  type Member,
  type CandidateResult,
} from "../au/counts.ts";
import { writeFederalHistory } from "../au/history.ts";
import { DATES, makeDistrictId, readCounts } from "../au/western-australia.ts";
import { isSamePerson } from "../shared/names.ts";
import { writePolls } from "../shared/polls.ts";
import { mapValues, requireValue, parseNumber, parsePercent, sumValues } from "../shared/values.ts";

const FORECASTS = "au/armarium/meridiem_basic_predicted_2pp_wa2021.xlsx";
/** Both won by-elections in 2018. */
const BY_ELECTION_WINNERS = ["David Honey", "Alyssa Hayden"];

function findMember(one: CandidateResult, last: PreferentialCount, before: CountsBySeat): Member | undefined {
  if (BY_ELECTION_WINNERS.includes(one.name)) return { party: one.party, firstTerm: true, byElection: true };
  const winner = requireValue(findWinner(last), "a winner in 2017");
  if (!isSamePerson(winner, one)) return undefined;
  const returned = [...before.values()].some((count) => findWinner(count)?.name === winner.name);
  return { party: winner.party, firstTerm: !returned, byElection: false };
}

/** The source also holds each district's swing in 2021, which is never read from it. */
async function writeTraits(builder: DatasetBuilder): Promise<void> {
  const columns = {
    class: ["Managers", "Professionals"],
    education: ["BachAbv"],
    age: ["60-84 years"],
    young: ["18-24 years", "25-34 years"],
    owners: ["Owned"],
    mortgaged: ["Mortgage"],
    minority: ["OtherLang"],
    farms_and_mines: ["Agriculture", "Mining"],
    unemployed: ["Unemployed"],
  };
  builder.writeTable(
    { kind: "traits" },
    (await builder.readTable("au/armarium/wa2021_demographics_swing_incumbent.csv")).map((row) => ({
      seat: makeDistrictId(row("District")),
      ...mapValues(columns, (headings) => sumValues(headings.map((heading) => parseNumber(row(heading))))),
    })),
  );
}

async function writeStatePolls(builder: DatasetBuilder): Promise<void> {
  const columns = { alp: "ALP", lib: "COAL", grn: "GRN", onp: "ONP", oth: "OTH" };
  const polls = (await builder.readTable("au/wa_polls/wa2021_cycle_polls.csv")).map((row) => ({
    pollster: row("pollster"),
    start: row("field_start"),
    end: row("field_end"),
    two_party: parsePercent(row("tpp_alp_vs_coal")),
    shares: mapValues(columns, (heading) => parsePercent(row(heading))),
  }));
  writePolls(builder, polls, DATES[2017]);
}

export const buildTables: BuildTables = async (builder) => {
  const [result, last, before] = [
    await readCounts(builder, 2021),
    await readCounts(builder, 2017),
    await readCounts(builder, 2013),
  ];
  const sheet = (await builder.readSheet(FORECASTS, "Seat 2pp Data", { skip: 1 })).filter((row) =>
    result.has(makeDistrictId(row(0))),
  );
  /** The sheet gives the Coalition's two-party lead over 50. */
  const readLaborShares = (column: string | number) =>
    new Map(sheet.map((row) => [makeDistrictId(row(0)), 0.5 - Number(row(column)) / 100]));
  const notional = readLaborShares(1);
  const getBoundaryShift = (seat: string) =>
    requireValue(notional.get(seat), seat) -
    (last.get(seat)?.twoParty ?? requireValue(notional.get(seat), seat));

  writeBallots(
    builder,
    (await builder.readProjectTable("assets/layouts/wa-2021.csv")).map((row) => {
      const seat = makeDistrictId(row("district"));
      const old = requireValue(last.get(seat), seat);
      return {
        seat,
        name: row("district"),
        region: row("region"),
        continuity: estimateContinuity(getBoundaryShift(seat)),
        column: Number(row("column")),
        row: Number(row("row")),
        candidates: requireValue(result.get(seat), seat).candidates,
        heldBy: findWinner(old)?.party,
        findMember: (one) => findMember(one, old, before),
      };
    }),
  );
  await writeTraits(builder);

  const setTwoPartyShares = (counts: CountsBySeat, shares: Map<string, number>) =>
    new Map([...counts].map(([seat, count]) => [seat, { ...count, twoParty: shares.get(seat) }]));
  writeCounts(builder, setTwoPartyShares(last, notional), {
    name: "2017",
    date: DATES[2017],
    standing: result,
  });
  const pairsOf2013 = [...before].flatMap(([seat, { twoParty }]): [string, PreferentialCount][] =>
    result.has(seat) && twoParty !== undefined
      ? [[seat, { candidates: [], transfers: [], twoParty: twoParty + getBoundaryShift(seat) }]]
      : [],
  );
  writeCounts(builder, new Map(pairsOf2013), { name: "2013", date: DATES[2013], standing: result });
  await writeStatePolls(builder);
  await writeFederalHistory(builder, "Australia");

  writeCounts(builder, setTwoPartyShares(result, readLaborShares("Result")));
  for (const [name, column] of Object.entries({ Meridiem: "Meridiem", "Armarium's Basic": "Basic" })) {
    builder.writeTable(
      { kind: "rival", name, optional: true, source: builder.getCredit(FORECASTS) },
      [...readLaborShares(column)].map(([seat, two_party]) => ({ seat, two_party })),
    );
  }
};
