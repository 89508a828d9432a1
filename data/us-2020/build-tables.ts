import type { BuildTables } from "../../scripts/data/dataset-builder.ts";
import { writePresidentialElection } from "../us/presidential.ts";

export const buildTables: BuildTables = async (builder) => {
  await writePresidentialElection(builder, 2020);
};
