// Census measures and referendum votes. A trait keeps its name from one census to the next.

import type { SourceRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { parseNumber, sumValues } from "../shared/values.ts";

const REFERENDUM_ON_EUROPE = "2016-06-23";
export const CENSUS_2011 = "uk/demographics/census2011_on_2010_boundaries_hanretty.csv";

const roundTo = (value: number | undefined, digits: number) =>
  value === undefined ? undefined : Number(value.toFixed(digits));

export async function writeTraits2011(builder: DatasetBuilder): Promise<void> {
  const yes = await builder.readTable("uk/demographics/indyref_yes_on_2010_boundaries_hanretty.csv");
  const independence = new Map(yes.map((row) => [row("refno"), 100 * Number(row("yes"))]));
  const votes =
    builder.election.date > REFERENDUM_ON_EUROPE
      ? await builder.readSheet("uk/demographics/leave_on_2010_boundaries.xlsx", "test")
      : [];
  const leave = new Map(
    votes.map((row) => [
      row("gss_code"),
      parseNumber(row("known_leave_vote_perc")) ?? parseNumber(row("ch_leave_vote")),
    ]),
  );
  builder.writeTable(
    { kind: "traits" },
    (await builder.readTable(CENSUS_2011)).map((row) => ({
      seat: row("GSSCode"),
      class: roundTo(parseNumber(row("socgrd")), 2),
      education: roundTo(parseNumber(row("education")), 2),
      age: parseNumber(row("age")),
      owners: roundTo(parseNumber(row("owns")), 3),
      minority: roundTo(parseNumber(row("nonwhite")), 1),
      other_religion: roundTo(parseNumber(row("relig.other")), 1),
      no_religion: roundTo(parseNumber(row("relig.none")), 1),
      earnings: roundTo(parseNumber(row("log.earn")), 2),
      density: roundTo(parseNumber(row("log.density")), 2),
      leave: roundTo(leave.get(row("GSSCode")), 1),
      independence: roundTo(independence.get(row("refno")), 1),
    })),
  );
}

function sumCensusColumns(row: SourceRow, ...columns: string[]): number | undefined {
  const values = columns.map((column) => parseNumber(row(`c21${column}`)));
  return values.includes(undefined) ? undefined : sumValues(values);
}

/** The source also holds the result of 2024, which is never read from it. */
export async function writeTraits2021(builder: DatasetBuilder): Promise<void> {
  builder.writeTable(
    { kind: "traits" },
    (await builder.readTable("uk/demographics/census2021_on_2024_boundaries_scott.csv")).map((row) => {
      const perHectare = sumCensusColumns(row, "PopulationDensity");
      return {
        seat: row("ONSConstID"),
        class: sumCensusColumns(row, "NSSECHigherManager", "NSSECHigherProfessional", "NSSECLowerManager"),
        education: sumCensusColumns(row, "QualLevel4"),
        age: sumCensusColumns(row, "Age65to69", "Age70to74", "Age75to79", "Age80to84", "Age85plus"),
        young: sumCensusColumns(row, "Age20to24", "Age25to29", "Age30to34"),
        owners: sumCensusColumns(row, "HouseOutright", "HouseMortgage"),
        social_renters: sumCensusColumns(row, "HouseSocialLA", "HouseSocialOther"),
        minority: sumCensusColumns(
          row,
          "EthnicityMixed",
          "EthnicityAsian",
          "EthnicityBlack",
          "EthnicityOther",
        ),
        muslim: sumCensusColumns(row, "Muslim"),
        no_religion: sumCensusColumns(row, "NoReligion"),
        density: roundTo(perHectare && Math.log(perHectare), 2),
        leave: roundTo(parseNumber(row("HanrettyLeave")), 1),
        independence: parseNumber(row("ScotRefYes")),
      };
    }),
  );
}
