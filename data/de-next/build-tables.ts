import type { BuildTables } from "../../scripts/data/dataset-builder.ts";
import { writeGermanElection } from "../de/election.ts";

export const buildTables: BuildTables = (builder) => writeGermanElection(builder);
