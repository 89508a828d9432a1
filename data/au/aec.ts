// The Australian Electoral Commission's files.

import type { SourceRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { formatPersonName, isSamePerson, splitWords } from "../shared/names.ts";
import { findMaximum, requireValue, sumValues } from "../shared/values.ts";
import {
  computeTwoPartyShare,
  type PreferentialCount,
  type CountsBySeat,
  type VoteTransfer,
  type CandidateResult,
} from "./counts.ts";

export interface Division extends PreferentialCount {
  name: string;
  state: string;
}

export const makeSeatId = (name: string): string => splitWords(name).join("-");

const PARTIES: Record<string, string> = {
  ALP: "alp",
  CLR: "alp",
  LP: "lib",
  LNP: "lib",
  LNQ: "lib",
  CLP: "lib",
  NP: "nat",
  GRN: "grn",
  GVIC: "grn",
  ON: "onp",
  PUP: "uap",
  UAPP: "uap",
  KAP: "kap",
  XEN: "ca",
  IND: "ind",
  NA: "ind",
  NAFD: "ind",
  "": "ind",
};

/** In 2025 Clive Palmer's party took over the registration of a small party, and with it the code CYA. */
function resolveParty(builder: DatasetBuilder, code: string, year: number): string {
  return builder.resolveParty(code === "CYA" && year >= 2025 ? "uap" : PARTIES[code]);
}

function parseDivision(builder: DatasetBuilder, rows: SourceRow[], year: number): Division {
  const getParty = (row: SourceRow) => resolveParty(builder, row("PartyAb"), year);
  const getValue = (row: SourceRow) => Number(row("CalculationValue"));
  const groupRounds = (type: string) => [
    ...Map.groupBy(
      rows.filter((row) => row("CalculationType") === type),
      (row) => row("CountNumber"),
    ).values(),
  ];
  const totals = groupRounds("Preference Count");
  const last = new Map(
    requireValue(totals.at(-1), "a last count").map((row) => [row("CandidateID"), getValue(row)]),
  );
  const candidates = requireValue(totals[0], "first preferences").map((row) => {
    const final = last.get(row("CandidateID"));
    return {
      party: getParty(row),
      name: formatPersonName(row("GivenNm"), row("Surname")),
      votes: getValue(row),
      final: final === 0 ? undefined : final,
      sitting: row("HistoricElected") === "Y",
    };
  });
  const transfers = groupRounds("Transfer Count").flatMap((moves, round): VoteTransfer[] => {
    const excluded = moves.find((row) => getValue(row) < 0);
    if (!excluded) return [];
    const continuing = new Set(
      totals[round]?.filter((row) => getValue(row) > 0).map((row) => row("CandidateID")),
    );
    return moves
      .filter((row) => continuing.has(row("CandidateID")))
      .map((row) => ({ round, from: getParty(excluded), to: getParty(row), votes: getValue(row) }));
  });
  const first = requireValue(rows[0], "a division");
  return {
    name: first("DivisionNm"),
    state: first("StateAb"),
    candidates,
    transfers,
    twoParty: computeTwoPartyShare(candidates),
  };
}

/** Reads each division's full distribution of preferences. */
export async function readDivisions(builder: DatasetBuilder, year: number): Promise<Map<string, Division>> {
  const file = `au/fed_results/aec_HouseDopByDivision${String(year)}.csv`;
  const groups = Map.groupBy(await builder.readTable(file, { skip: year < 2025 ? 1 : 0 }), (row) =>
    makeSeatId(row("DivisionNm")),
  );
  return new Map([...groups].map(([seat, rows]) => [seat, parseDivision(builder, rows, year)]));
}

export interface TwoPartyResult {
  /** Labor's share. */
  share: number;
  /** Its share at the election before, on these boundaries. The commission publishes it before the vote. */
  notional: number | undefined;
}

export async function readTwoParty(
  builder: DatasetBuilder,
  year: number,
): Promise<Map<string, TwoPartyResult>> {
  const rows = await builder.readTable(`au/fed_results/aec_HouseTppByDivision${String(year)}.csv`, {
    skip: 1,
  });
  // The swing is to the party in government.
  const towardsLabor = year === 2010 || year === 2013 ? 1 : -1;
  return new Map(
    rows.map((row) => {
      const share = Number(row("Australian Labor Party Percentage")) / 100;
      const notional = share - (towardsLabor * Number(row("Swing"))) / 100;
      // Where the commission had no earlier figure for the pair, its swing is the whole of the vote.
      return [
        makeSeatId(row("DivisionNm")),
        { share, notional: notional > 0.01 && notional < 0.99 ? notional : undefined },
      ];
    }),
  );
}

/** Reads Labor's two-party share of 2025 in every division, from a forecaster's copy of the commission's margins. */
export async function readTwoPartyShares2025(builder: DatasetBuilder): Promise<Map<string, number>> {
  const divisions = (await builder.readText("au/seats_for_2028.txt")).split(/^#/m).slice(1);
  return new Map(
    divisions.map((text) => {
      const margin = requireValue(/^fTppMargin=(\S+)/m.exec(text)?.[1], "a two-party margin");
      return [makeSeatId(captureGroup(text, /(.*)/)), 0.5 + Number(margin) / 100];
    }),
  );
}

function findXmlElements(xml: string, tag: string): string[] {
  return xml.match(new RegExp(`<(${tag})[ >].*?</\\1>`, "gs")) ?? [];
}

function captureGroup(xml: string, pattern: RegExp): string {
  return pattern.exec(xml)?.[1] ?? "";
}

const parseHistoricVotes = (xml: string) => Number(captureGroup(xml, /<Votes Historic="(\d+)"/));

/** The feed lists historic votes under the new candidate; this restores the previous one's name and final count. */
function mergePreviousCandidates(candidates: CandidateResult[], old: CandidateResult[]): CandidateResult[] {
  const named = candidates.map((candidate) => {
    const individual = candidate.party === "ind" || candidate.party === "oth";
    const before = old.find((other) =>
      individual ? isSamePerson(candidate, other) : other.party === candidate.party,
    );
    return { ...candidate, name: before?.name ?? (candidate.party === "ind" ? candidate.name : "") };
  });
  for (const { party, final } of old) {
    const successor = findMaximum(
      named.filter((candidate) => candidate.party === party && candidate.final === undefined),
      ({ votes }) => votes,
    );
    if (successor && final !== undefined) successor.final = final;
  }
  return named;
}

/** Reads the votes of 2022 on the boundaries of 2025, from the feed that the commission issued before the vote. */
export async function readNotional2022(builder: DatasetBuilder, old: CountsBySeat): Promise<CountsBySeat> {
  const feed = await builder.readText("au/fed_results/aec_mediafeed_2025_preload_20250416.xml");
  return new Map(
    findXmlElements(requireValue(findXmlElements(feed, "House")[0], "the House"), "Contest").map(
      (contest) => {
        const seat = makeSeatId(captureGroup(contest, /<eml:ContestName>(.*?)</));
        const candidates = findXmlElements(
          findXmlElements(contest, "FirstPreferences").join(),
          "Candidate|Ghost",
        )
          .map((candidate) => {
            const [family = "", given = ""] = captureGroup(candidate, /<eml:CandidateName>(.*?)</).split(
              ", ",
            );
            const code = captureGroup(candidate, /AffiliationIdentifier [^>]*ShortCode="(.*?)"/);
            return {
              party: resolveParty(builder, code, 2022),
              name: formatPersonName(given, family),
              votes: parseHistoricVotes(candidate),
            };
          })
          .filter(({ votes }) => votes > 0);
        const pair = findXmlElements(contest, "Coalition");
        const labor = parseHistoricVotes(pair.find((side) => side.includes('ShortCode="ALP"')) ?? "");
        const before = old.get(seat);
        const count = {
          candidates: mergePreviousCandidates(candidates, before?.candidates ?? []),
          transfers: before?.transfers ?? [],
          twoParty: labor / sumValues(pair.map(parseHistoricVotes)),
        };
        return [seat, count];
      },
    ),
  );
}
