// National and state polls. A state's poll is a poll of that seat.

import type { SourceRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import type { Poll } from "../shared/polls.ts";
import {
  addDays,
  formatIsoDate,
  requireValue,
  parseNumber,
  parsePercent,
  sumValues,
} from "../shared/values.ts";

/**
 * Keeps one poll for each set of interviews: a tracker's reports overlap, and a poll may be given for
 * several populations or questions. Where polls end together, the first in the list is kept.
 */
export function removeOverlappingPolls(polls: Poll[]): Poll[] {
  return [...Map.groupBy(polls, ({ pollster, seat }) => `${pollster} ${seat ?? ""}`).values()].flatMap(
    (series) => {
      const kept: Poll[] = [];
      for (const poll of series.sort((a, b) => b.end.localeCompare(a.end))) {
        if (poll.end < (kept.at(-1)?.start ?? "9999")) kept.push(poll);
      }
      return kept;
    },
  );
}

export async function read2016Polls(builder: DatasetBuilder): Promise<Poll[]> {
  const rows = await builder.readTable("us/economist_all_polls_2016.csv");
  const polls = ["Likely Voters", "Registered Voters"]
    .flatMap((population) => rows.filter((row) => row("population") === population))
    .map((row) => {
      const others = sumValues(["other", "johnson", "mcmullin"].map((column) => parsePercent(row(column))));
      return {
        pollster: row("pollster"),
        start: row("start.date"),
        end: row("end.date"),
        sample: parseNumber(row("number.of.observations")),
        seat: row("state") === "--" ? undefined : row("state"),
        shares: {
          dem: parsePercent(row("clinton")),
          rep: parsePercent(row("trump")),
          oth: others > 0 ? others : undefined,
        },
      };
    });
  return removeOverlappingPolls(polls);
}

/** Converts "11/3/2020" or "11/3/20" to "2020-11-03". */
export function parseMonthFirstDate(cell: string): string {
  const [month = "", day = "", year = ""] = cell.split("/");
  return formatIsoDate(year.padStart(4, "20"), month, day);
}

/** Only the figures that the pollsters published are read, not the compiler's weights and adjustments. */
export async function read2020Polls(builder: DatasetBuilder, codes: Map<string, string>): Promise<Poll[]> {
  const rows = await builder.readTable("us/presidential_polls_2020_nov2.csv");
  const likelyFirst = ["lv", "v", "rv", "a"].flatMap((population) =>
    rows.filter((row) => row("population") === population),
  );
  const findShare = (question: SourceRow[], name: string) =>
    parsePercent(question.find((row) => row("candidate_name").includes(name))?.("pct") ?? "");
  const polls = [...Map.groupBy(likelyFirst, (row) => row("question_id")).values()].map((question) => {
    const row = requireValue(question[0], "a question");
    return {
      pollster: row("pollster"),
      start: parseMonthFirstDate(row("startdate")),
      end: parseMonthFirstDate(row("enddate")),
      sample: parseNumber(row("samplesize").replace(/\..*/, "")),
      seat: row("state") === "National" ? undefined : (codes.get(row("state")) ?? row("state")),
      shares: { dem: findShare(question, "Biden"), rep: findShare(question, "Trump") },
    };
  });
  return removeOverlappingPolls(polls);
}

/** The source of 2024 gives only the last day of fieldwork. */
const ASSUMED_FIELDWORK_DAYS = 4;

/** Reads the polls taken after Kamala Harris became the candidate. `Y` of `K` two-party respondents chose her. */
export async function read2024Polls(builder: DatasetBuilder, codes: Map<string, string>): Promise<Poll[]> {
  const rows = (await builder.readTable("us/polls/president_2024_two_party.csv")).filter(
    (row) => row("dem_candidate") === "Harris" && row("hyp") === "0" && row("internal") === "0",
  );
  const polls = ["lv", "v", "rv", "a"]
    .flatMap((population) => rows.filter((row) => row("group") === population))
    .map((row) => {
      const share = Number(row("Y")) / Number(row("K"));
      return {
        pollster: row("pollster"),
        start: addDays(row("end_date"), 1 - ASSUMED_FIELDWORK_DAYS),
        end: row("end_date"),
        sample: Number(row("K")),
        seat: row("state") === "National" ? undefined : requireValue(codes.get(row("state")), row("state")),
        shares: { dem: share, rep: 1 - share },
      };
    });
  return removeOverlappingPolls(polls);
}

/** Reads the polls of the last three weeks for races of `type`. The source's outcome columns are never read. */
export async function readFinalPolls(builder: DatasetBuilder, type: "Pres-G" | "House-G"): Promise<Poll[]> {
  return (await builder.readTable("us/polls/final_weeks_polls_vs_results_1998-2022.csv"))
    .filter(
      (row) => row("type_simple") === type && row("cand1_party") === "DEM" && row("cand2_party") === "REP",
    )
    .map((row) => ({
      pollster: row("pollster"),
      start: parseMonthFirstDate(row("polldate")),
      end: parseMonthFirstDate(row("polldate")),
      sample: Math.round(Number(row("samplesize"))) || undefined,
      seat: row("location") === "US" ? undefined : row("location"),
      shares: {
        dem: parsePercent(row("cand1_pct")),
        rep: parsePercent(row("cand2_pct")),
        oth: parsePercent(row("cand3_pct")),
      },
    }));
}
