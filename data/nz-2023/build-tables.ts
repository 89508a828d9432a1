import type { BuildTables } from "../../scripts/data/dataset-builder.ts";
import { writeNewZealandElection } from "../nz/election.ts";

export const buildTables: BuildTables = (builder) => writeNewZealandElection(builder, 2023);
