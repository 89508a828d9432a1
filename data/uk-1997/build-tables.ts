import type { BuildTables } from "../../scripts/data/dataset-builder.ts";
import { writeNorrisElection } from "../uk/norris.ts";

export const buildTables: BuildTables = (builder) => writeNorrisElection(builder, 1997);
