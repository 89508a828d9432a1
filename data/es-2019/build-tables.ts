import type { BuildTables } from "../../scripts/data/dataset-builder.ts";
import { writeSpanishElection } from "../es/election.ts";

export const buildTables: BuildTables = (builder) => writeSpanishElection(builder);
