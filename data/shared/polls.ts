import type { OutputRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { sumValues } from "./values.ts";

/** Fractions by party id. `oth` is everyone whom the poll does not report by name. */
export type Shares = Record<string, number | undefined>;

export interface Poll {
  pollster: string;
  start: string;
  end: string;
  sample?: number | undefined;
  area?: string | undefined;
  seat?: string | undefined;
  undecided?: number | undefined;
  two_party?: number | undefined;
  shares: Shares;
}

/** Sums the shares of the parties that `mapParty` maps to the same id. */
export function regroupShares(shares: Shares, mapParty: (party: string) => string): Shares {
  const grouped: Shares = {};
  for (const [party, share] of Object.entries(shares)) {
    if (share !== undefined) grouped[mapParty(party)] = sumValues([grouped[mapParty(party)], share]);
  }
  return grouped;
}

/** Returns the polls that end strictly between two dates, in date order. One ending on polling day may be an exit poll. */
export function selectPollsBetween(polls: Poll[], after: string, before: string): Poll[] {
  return polls.filter(({ end }) => end > after && end < before).sort((a, b) => a.end.localeCompare(b.end));
}

function toPollRow({ shares, ...poll }: Poll, mapParty: (party: string) => string): OutputRow {
  // A few sources mistype the month in which fieldwork began.
  return {
    ...poll,
    start: poll.start < poll.end ? poll.start : poll.end,
    ...regroupShares(shares, mapParty),
  };
}

/** Writes the polls taken since the last election. National polls group small parties by `polled_as`. */
export function writePolls(builder: DatasetBuilder, polls: Poll[], lastElection: string): void {
  const resolveParty = (id: string) => builder.resolveParty(id);
  const getPolledParty = (id: string) =>
    builder.election.parties.find((party) => party.id === id)?.polled_as ?? resolveParty(id);
  const isNational = (poll: Poll) => !poll.seat && (!poll.area || poll.area === "country");
  builder.writeTable(
    { kind: "polls" },
    selectPollsBetween(polls, lastElection, builder.election.date).map((poll) =>
      toPollRow(poll, isNational(poll) ? getPolledParty : resolveParty),
    ),
  );
}

export interface PastElection {
  date: string;
  name: string;
  called?: string | undefined;
  government: string;
  since?: string | undefined;
  two_party?: number | undefined;
  shares: Shares;
}

/** Writes the elections before this one, oldest first, with the national polls that led to each. */
export function writeHistory(
  builder: DatasetBuilder,
  all: PastElection[],
  polls: Poll[],
  elsewhere?: string,
): void {
  const resolveParty = (id: string) => builder.resolveParty(id);
  const past = all.filter(({ date }) => date < builder.election.date);
  const entry = elsewhere ? { name: elsewhere } : {};
  builder.writeTable(
    { kind: "history", ...entry },
    past.map(({ shares, ...election }) => ({
      ...election,
      elsewhere,
      ...regroupShares(shares, resolveParty),
    })),
  );
  builder.writeTable(
    { kind: "history_polls", ...entry },
    past
      .flatMap(({ date }, index) => selectPollsBetween(polls, past[index - 1]?.date ?? "", date))
      .map((poll) => ({ ...toPollRow(poll, resolveParty), elsewhere })),
  );
}
