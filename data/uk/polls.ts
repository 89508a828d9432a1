// National polls.

import type { SourceRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import type { Poll, Shares } from "../shared/polls.ts";
import { parseDayFirstDate, mapValues, parseNumber, parsePercent, sumValues } from "../shared/values.ts";

/** Maximum distance of a poll's total from 1 that rounding explains. */
const ROUNDING_TOLERANCE = 0.031;

/** Sets `oth` to `others` if the total is then near 1, and otherwise to the remainder. */
function addOthersShare(named: Shares, others: number | undefined): Shares {
  const left = 1 - sumValues(Object.values(named));
  const addsUp = others !== undefined && Math.abs(left - others) < ROUNDING_TOLERANCE;
  return { ...named, oth: addsUp ? others : Math.max(0, left) };
}

function sumColumns(row: SourceRow, columns: string[]): number | undefined {
  const shares = columns.map((column) => parsePercent(row(column)));
  return shares.some((share) => share !== undefined) ? sumValues(shares) : undefined;
}

/** Where one cell spanned several columns of Wikipedia's table, the source repeats it in each. */
function removeSpannedCells(named: Shares, others: number | undefined): Shares {
  const overfull = sumValues([...Object.values(named), others]) > 1 + ROUNDING_TOLERANCE;
  const nationalistsJoined = named.snp === named.pc && (named.pc ?? 0) >= 0.03;
  return mapValues(named, (share, party) => {
    if (nationalistsJoined && (party === "snp" || party === "pc")) return undefined;
    return overfull && share === others && ["grn", "ukip", "snp"].includes(party) ? undefined : share;
  });
}

function parseWikipediaPoll(row: SourceRow): Poll {
  // The continuing SDP of 1988 to 1990 is counted with the party that it split from.
  const centre = ["liberal_democrat", "alliance", "liberal"];
  const fringe = ["change_uk", "reclaim_party"];
  (row("date_concluded") < "1991" ? centre : fringe).push("social_democratic_party");
  const columns = {
    con: ["conservative"],
    lab: ["labour"],
    ld: centre,
    ukip: ["united_kingdom_independence_party"],
    ref: ["reform_uk", "brexit_party"],
    grn: ["green"],
    snp: ["scottish_national_party"],
    pc: ["plaid_cymru"],
  };
  const named = mapValues(columns, (headings) => sumColumns(row, headings));
  if (named.ld === 0) named.ld = undefined;
  const others = parsePercent(row("others"));
  return {
    pollster: row("pollster"),
    start: row("date_started"),
    end: row("date_concluded"),
    sample: parseNumber(row("sample_size").replace(".", "")),
    area: row("area").toUpperCase() === "UK" ? "country" : undefined,
    shares: addOthersShare(
      removeSpannedCells(named, others),
      others === undefined ? others : sumValues([others, sumColumns(row, fringe)]),
    ),
  };
}

/** Reads the national polls published from 1970 to the election of 2024. */
export async function readNationalPolls(builder: DatasetBuilder): Promise<Poll[]> {
  return (await builder.readTable("uk/polls/wikipedia_polls_1970-2024.csv"))
    .filter((row) => !/^General Election$|unpublished/.test(row("pollster")))
    .filter((row) => row("area") !== "E+W" && row("labour") !== "")
    .map(parseWikipediaPoll);
}

/** Reads electionforecast.co.uk's party columns. Some of its files write spaces in headings as dots. */
export function readElectionForecastCounts(row: SourceRow): Shares {
  const columns = {
    con: "Conservatives",
    lab: "Labour",
    ld: "Liberal Democrats",
    snp: "SNP",
    pc: "Plaid Cymru",
    grn: "Greens",
    ukip: "UKIP",
    oth: "Other",
  };
  return mapValues(columns, (heading) => parseNumber(row(heading) || row(heading.replace(" ", "."))));
}

const POLLSTER_NAMES_2015: Record<string, string> = {
  Ashcroft: "Lord Ashcroft Polls",
  ComRes: "Savanta",
  ICM: "ICM Research",
  Panelbase: "Norstat",
};

/** Before 2015 Wikipedia counted the SNP and Plaid Cymru among the others; the pollsters' tables separate them. */
export async function addNationalistShares(builder: DatasetBuilder, polls: Poll[]): Promise<Poll[]> {
  const counts = new Map<string, Shares>();
  for (const row of await builder.readTable("uk/polls/electionforecast_2015_poll_counts.csv")) {
    const house = row("house").split(" ")[0] ?? "";
    counts.set(
      `${POLLSTER_NAMES_2015[house] ?? house} ${parseDayFirstDate(row("end"))}`,
      readElectionForecastCounts(row),
    );
  }
  return polls.map((poll) => {
    const count = counts.get(`${poll.pollster} ${poll.end}`);
    if (!count) return poll;
    const [snp, pc] = [count.snp, count.pc].map((people) => (people ?? 0) / sumValues(Object.values(count)));
    const oth = Math.max(0, (poll.shares.oth ?? 0) - sumValues([snp, pc]));
    return { ...poll, shares: { ...poll.shares, snp, pc, oth } };
  });
}

export async function readPollsSince2024(builder: DatasetBuilder): Promise<Poll[]> {
  const columns = {
    lab: "Lab",
    con: "Con",
    ref: "Ref",
    ld: "LD",
    grn: "Grn",
    snp: "SNP",
    pc: "PC",
    rb: "RB",
  };
  const polls = (await builder.readTable("uk/polls/gb_polls_2024-07_to_2026-08.csv")).map((row): Poll => {
    const misdated = row("date") === "2025-01-13" && row("sample_size") === "2036";
    const getDate = (column: string) => (misdated ? row(column).replace("2025", "2026") : row(column));
    return {
      pollster: row("pollster").replace("/ ", "/"),
      start: getDate("survey_start"),
      end: getDate("date"),
      sample: parseNumber(row("sample_size")),
      area: row("area") === "UK" ? "country" : undefined,
      shares: addOthersShare(
        mapValues(columns, (heading) => parsePercent(row(heading))),
        parsePercent(row("Others")),
      ),
    };
  });
  // Where one sample was published twice, the later row is the pollster's usual question.
  return [
    ...new Map(polls.map((poll) => [`${poll.pollster} ${poll.end} ${String(poll.sample)}`, poll])).values(),
  ];
}
