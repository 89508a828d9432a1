// The manifest that every training election shares.

import type { BuildTables, Manifest } from "../../scripts/data/dataset-builder.ts";

export interface TrainingDefinition {
  manifest: Manifest;
  buildTables: BuildTables;
}

export interface TrainingFields extends Pick<Manifest, "id" | "name" | "family" | "date"> {
  /** Party ids. `ind` is an independent and `oth` everyone else; "snp=oth" is polled within `oth`. */
  parties: string[];
  /** Party ids, separated by "|". */
  government?: string;
  since?: string;
  notes?: string[];
  [field: string]: unknown;
}

const PARTY_KINDS: Record<string, string> = { ind: "independent", oth: "other" };

export function defineTrainingElection(
  { parties, government, since, notes = [], ...fields }: TrainingFields,
  buildTables: BuildTables,
): TrainingDefinition {
  const manifest: Manifest = {
    format: 1,
    ...fields,
    listed: false,
    parties: parties.map((entry) => {
      const [id = "", group] = entry.split("=");
      return { id, kind: PARTY_KINDS[id], ...(group ? { polled_as: group } : {}) };
    }),
    government: government ? { parties: government.split("|"), since } : undefined,
    notes: ["This election serves only to fit and test parameters.", ...notes],
  };
  return { manifest, buildTables };
}
