import type { BuildTables } from "../../scripts/data/dataset-builder.ts";
import { makeSeatId } from "../au/aec.ts";
import type { CandidateResult } from "../au/counts.ts";
import { writeFederalElection } from "../au/federal.ts";
import { requireValue, parseNumber } from "../shared/values.ts";

const ODDS = "au/forecasts/sportsbet_2025_seat_odds.csv";
/** The last prices were taken an hour before the polls opened. */
const LAST_DAY = "2025-05-03";
const PARTIES: Record<string, string> = {
  Labor: "alp",
  Greens: "grn",
  "One Nation": "onp",
  "Katter's Australian Party": "kap",
  "Centre Alliance": "ca",
  "Any Other Candidate": "oth",
};

function resolveParty(label: string, standing: CandidateResult[]): string {
  if (label === "Coalition") return standing.some(({ party }) => party === "lib") ? "lib" : "nat";
  return label.startsWith("Independent") ? "ind" : requireValue(PARTIES[label], label);
}

export const buildTables: BuildTables = async (builder) => {
  const divisions = await writeFederalElection(builder, 2025);
  builder.writeTable(
    { kind: "odds", name: "Sportsbet", date: LAST_DAY, optional: true, source: builder.getCredit(ODDS) },
    (await builder.readTable(ODDS))
      .filter((row) => row("timestamp").startsWith(LAST_DAY) && parseNumber(row("price")))
      .map((row) => {
        const seat = makeSeatId(row("seat").replace(/ \(.*/, ""));
        return {
          seat,
          party: resolveParty(row("party"), requireValue(divisions.get(seat), seat).candidates),
          odds: row("price"),
        };
      }),
  );
};
