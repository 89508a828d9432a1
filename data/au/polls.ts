// Federal polls. The Coalition's share stands under `lib`.

import type { SourceRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import type { Poll, Shares } from "../shared/polls.ts";
import { addDays, parseLongDate, mapValues, parseNumber, parsePercent, sumValues } from "../shared/values.ts";

const POLL_DIRECTORY = "au/fed_polls";
/** Each firm under one name, by how the sources begin it. */
const FIRMS: [RegExp, string][] = [
  [/^Newspoll/i, "Newspoll"],
  [/Morgan/i, "Roy Morgan"],
  [/^Resolve/i, "Resolve"],
  [/^Essenti?al/i, "Essential"],
  [/^Freshwater/i, "Freshwater"],
  [/RedBridge/i, "RedBridge"],
  [/Galaxy/i, "Galaxy"],
  [/Nielsen/i, "Nielsen"],
  [/^ReachTEL/i, "ReachTEL"],
  [/^Ipsos/i, "Ipsos"],
  [/^Fox ?& ?Hedgehog/i, "Fox & Hedgehog"],
  [/^YouGov\d/i, "YouGov"],
];

export function normalisePollster(name: string): string {
  return FIRMS.find(([pattern]) => pattern.test(name))?.[1] ?? name.replaceAll("_", " ");
}

/** Some firms leave the undecided in their two-party figures. */
function computeLaborShare(labor: number | undefined, coalition: number | undefined): number | undefined {
  return labor && coalition ? labor / (labor + coalition) : undefined;
}

/** Sets `oth` to the remainder if the source has no value. */
function addOthersShare(shares: Shares, undecided = 0): Shares {
  if (shares.oth !== undefined || shares.alp === undefined) return shares;
  return { ...shares, oth: Math.max(0, 1 - undecided - sumValues(Object.values(shares))) };
}

/** The source has one row for each figure, and a firm may have two polls with the same dates. */
async function readPollsTo2019(builder: DatasetBuilder): Promise<Poll[]> {
  const fields = { ALP: "alp", "Lib/Nat": "lib", Grn: "grn", ONP: "onp", Oth: "oth" } as Record<
    string,
    string
  >;
  const surveys = new Map<string, { row: SourceRow; figures: Shares }>();
  const seen = new Map<string, number>();
  for (const row of await builder.readTable(`${POLL_DIRECTORY}/fed_polls_2007_2019.csv`)) {
    if (row("firm") === "Election result" || row("end_date") === "NA") continue;
    const survey = `${row("firm")} ${row("start_date")} ${row("end_date")}`;
    const field = `${row("preference_type") === "First preference" ? "" : "final_"}${fields[row("party")] ?? ""}`;
    const repeat = (seen.get(survey + field) ?? 0) + 1;
    seen.set(survey + field, repeat);
    const key = `${survey} ${String(repeat)}`;
    surveys.set(key, {
      row,
      figures: { ...surveys.get(key)?.figures, [field]: parsePercent(row("intended_vote")) },
    });
  }
  return [...surveys.values()].map(({ row, figures: { final_alp, final_lib, ...shares } }) => ({
    pollster: normalisePollster(row("firm")),
    start: row("start_date") <= row("end_date") ? row("start_date") : row("end_date"),
    end: row("end_date"),
    two_party: computeLaborShare(final_alp, final_lib),
    shares: addOthersShare(shares),
  }));
}

/** The source dates a poll by the middle of its fieldwork. */
async function readCampaignPolls(builder: DatasetBuilder): Promise<Poll[]> {
  const columns = { alp: "ALP", lib: "L/NP", grn: "GRN", onp: "ONP", oth: "OTH" };
  return (await builder.readSheet(`${POLL_DIRECTORY}/fed_campaign_polls_history.xlsx`, "Sheet1"))
    .filter((row) => row("Mean Date") !== "" && row("Firm") !== "" && !/election/i.test(row("Firm")))
    .map((row) => ({
      pollster: normalisePollster(row("Firm")),
      start: row("Mean Date"),
      end: row("Mean Date"),
      two_party: computeLaborShare(parseNumber(row("2PP vote ALP")), parseNumber(row("2PP vote L/NP"))),
      shares: addOthersShare(mapValues(columns, (party) => parsePercent(row(`Primary ${party}`)))),
    }));
}

const PRIMARIES = { alp: "alp", lib: "lnp", grn: "grn", onp: "onp", uap: "uap", oth: "oth" };

/** In this source 0 means missing, and the two-party columns have each other's headings. */
async function readPollsTo2022(builder: DatasetBuilder): Promise<Poll[]> {
  return (await builder.readTable(`${POLL_DIRECTORY}/au_polls_2019-2022_iso_dates.csv`))
    .filter((row) => row("brand") !== "Election" && row("end_date") < "2022-05-21")
    .map((row) => {
      const getValue = (column: string) => (Number(row(column)) > 0 ? Number(row(column)) : undefined);
      return {
        pollster: normalisePollster(row("brand")),
        start: row("start_date"),
        end: row("end_date"),
        sample: getValue("sample_size"),
        undecided: getValue("primary_vote_und"),
        two_party: computeLaborShare(getValue("twopp_vote_lnp"), getValue("twopp_vote_alp")),
        shares: mapValues(PRIMARIES, (party) => getValue(`primary_vote_${party}`)),
      };
    });
}

/** Returns the start date of "28 Apr – 2 May 2025" or "27–29 Apr 2025", given its `end`. */
function parseFieldworkStart(fieldwork: string, end: string): string {
  const day = /^\d+/.exec(fieldwork)?.[0].padStart(2, "0");
  const month = /[A-Z][a-z]{2}/.exec(fieldwork)?.[0];
  if (!day || !month) return end;
  const getDateInYear = (year: number) => parseLongDate(`${day} ${month} ${String(year)}`);
  const year = Number(end.slice(0, 4));
  const start = getDateInYear(year) <= end ? getDateInYear(year) : getDateInYear(year - 1);
  return start >= addDays(end, -120) ? start : end;
}

async function readPollsTo2025(builder: DatasetBuilder, file: string, suffix: string): Promise<Poll[]> {
  return (await builder.readTable(`${POLL_DIRECTORY}/${file}`)).map((row) => {
    const end = parseLongDate(row("last_date"));
    const undecided = parsePercent(row("undec"));
    return {
      pollster: normalisePollster(row("Firm")),
      start: parseFieldworkStart(row("Date"), end),
      end,
      sample: parseNumber(row("sample_size")),
      undecided,
      two_party: computeLaborShare(
        parseNumber(row(`tpp_alp${suffix}`)),
        parseNumber(row(`tpp_lnp${suffix}`)),
      ),
      shares: addOthersShare(
        mapValues(PRIMARIES, (party) => parsePercent(row(`pv_${party}${suffix}`))),
        undecided,
      ),
    };
  });
}

async function readStateBreakdowns(builder: DatasetBuilder): Promise<Poll[]> {
  const columns = { alp: "ALP", lib: "LNP", grn: "GRN", onp: "PHON" };
  return (await builder.readTable(`${POLL_DIRECTORY}/fed_polls_2022_2025_partial.csv`))
    .filter((row) => row("Scope") !== "NAT" && row("PollName") !== "Election")
    .map((row) => ({
      pollster: normalisePollster(row("PollName")),
      start: row("StartDate").slice(0, 10),
      end: row("EndDate").slice(0, 10),
      sample: parseNumber(row("Sample")),
      area: row("Scope"),
      two_party: computeLaborShare(parseNumber(row("ALP_2pp")), parseNumber(row("LNP_2pp"))),
      shares: addOthersShare(mapValues(columns, (heading) => parsePercent(row(heading)))),
    }));
}

/** Reads one of Australian Election Forecasts' tables, which date a poll by the middle of its fieldwork. */
export async function readMidDatePolls(builder: DatasetBuilder, file: string): Promise<Poll[]> {
  const columns = { alp: "ALP", lib: "LNP", grn: "GRN", onp: "ONP" };
  // Some rows hold only a leader's approval.
  const rows = (await builder.readTable(file)).filter(
    (row) => parseNumber(row("@TPP")) ?? parseNumber(row("ALP FP")),
  );
  return rows.map((row) => ({
    pollster: normalisePollster(row("Firm")),
    start: row("MidDate"),
    end: row("MidDate"),
    two_party: parsePercent(row("@TPP")),
    shares: addOthersShare(mapValues(columns, (party) => parsePercent(row(`${party} FP`)))),
  }));
}

/** Reads the polls from the campaign of 1998 to this election. */
export async function readFederalPolls(builder: DatasetBuilder): Promise<Poll[]> {
  const polls = await readPollsTo2019(builder);
  const isListed = ({ pollster, end }: Poll) => {
    const [dayBefore, dayAfter] = [addDays(end, -1), addDays(end, 1)];
    return polls.some(
      (poll) => poll.pollster === pollster && poll.start <= dayAfter && dayBefore <= poll.end,
    );
  };
  polls.push(...(await readCampaignPolls(builder)).filter((poll) => !isListed(poll)));
  if (builder.election.date > "2022") polls.push(...(await readPollsTo2022(builder)));
  if (builder.election.date > "2023") {
    polls.push(
      ...(await readPollsTo2025(builder, "au_polls_2022-2025.csv", "")),
      ...(await readPollsTo2025(builder, "au_polls_2022-2025_with_undecided.csv", "_raw")),
      ...(await readStateBreakdowns(builder)),
    );
  }
  // The sources list a few polls twice, some with the two-party figure rounded. The first is kept.
  const makeKey = (poll: Poll) => JSON.stringify(poll.shares.alp ? { ...poll, two_party: undefined } : poll);
  return [...Map.groupBy(polls, makeKey).values()].flatMap((copies) => copies.slice(0, 1));
}
