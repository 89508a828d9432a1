import type { BuildTables } from "../../scripts/data/dataset-builder.ts";
import { requireValue } from "../shared/values.ts";
import { writePresidentialElection } from "../us/presidential.ts";

const FORECAST = "us/forecasts/rieke_2024_state_win.csv";
const EVE = "2024-11-04";

export const buildTables: BuildTables = async (builder) => {
  const codes = await writePresidentialElection(builder, 2024);
  builder.writeTable(
    { kind: "rival", name: "Mark Rieke", date: EVE, optional: true, source: builder.getCredit(FORECAST) },
    (await builder.readTable(FORECAST))
      .filter((row) => row("run_date") === EVE && row("state") !== "National")
      .flatMap((row) => {
        const seat = requireValue(codes.get(row("state")), row("state"));
        return [
          { seat, party: "dem", probability: Number(row("p_win")) },
          { seat, party: "rep", probability: 1 - Number(row("p_win")) },
        ];
      }),
  );
};
