import type { BuildTables } from "../../scripts/data/dataset-builder.ts";
import { parseNumber, sumValues } from "../shared/values.ts";
import { writePresidentialElection } from "../us/presidential.ts";

const EVE = "2016-11-07";
const PARTIES: Record<string, string> = { D: "dem", R: "rep" };
const FORECASTERS = {
  dailykos: "Daily Kos",
  desart: "DeSart and Holbrook",
  huffpost: "HuffPost",
  kremp: "Kremp",
  nyt: "The New York Times",
  pec: "Princeton Election Consortium",
  pollsavvy: "PollSavvy",
  predictwise: "PredictWise",
};

export const buildTables: BuildTables = async (builder) => {
  await writePresidentialElection(builder, 2016);
  for (const [stem, name] of Object.entries(FORECASTERS)) {
    const file = `us/forecasts_2016/${stem}.csv`;
    const last = (await builder.readTable(file)).filter(
      (row) => row("office") === "P" && row("date") === EVE,
    );
    builder.writeTable(
      { kind: "rival", name, date: EVE, optional: true, source: builder.getCredit(file) },
      [...Map.groupBy(last, (row) => row("state").replace(/\d/, "-$&"))].flatMap(([seat, rows]) => {
        const sumProbabilities = (some: typeof rows) =>
          sumValues(some.map((row) => parseNumber(row("win_prob"))));
        const parties = Map.groupBy(rows, (row) => PARTIES[row("party")] ?? "oth");
        return [...parties].map(([party, own]) => ({
          seat,
          party,
          probability: sumProbabilities(own) / sumProbabilities(rows),
        }));
      }),
    );
  }
};
