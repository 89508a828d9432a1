import type { BuildTables } from "../../scripts/data/dataset-builder.ts";
import { writeFederalElection } from "../au/federal.ts";

export const buildTables: BuildTables = async (builder) => {
  await writeFederalElection(builder, 2016);
};
