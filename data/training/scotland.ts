// The constituency vote for the Scottish Parliament in 2021. No polls are pinned.

import type { DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { makeSeatKey, splitWords } from "../shared/names.ts";
import { mapValues, parseNumber, requireValue } from "../shared/values.ts";
import { writeContests, type Contest } from "../shared/contests.ts";
import { defineTrainingElection } from "./definition.ts";

const COLUMNS = { snp: "SNP", con: "CON", lab: "LAB", ld: "LD", grn: "GRN", oth: "OTH" };
const FILES = {
  2016: "scotland/holyrood2016_constituencies.DERIVED.csv",
  2021: "scotland/holyrood2021_constituencies.csv",
};

export async function readScottishConstituencies(
  builder: DatasetBuilder,
  year: keyof typeof FILES,
): Promise<Omit<Contest, "earlier">[]> {
  return (await builder.readTable(FILES[year])).map((row) => ({
    seat: splitWords(row("Constituency")).join("-"),
    name: row("Constituency"),
    region: row("Region"),
    votes: mapValues(COLUMNS, (column) => parseNumber(row(column))),
  }));
}

export const SCOTTISH_ELECTIONS = [
  defineTrainingElection(
    {
      id: "scotland-constituencies-2021",
      name: "Scottish Parliament constituencies 2021",
      family: "uk-holyrood",
      date: "2021-05-06",
      parties: Object.keys(COLUMNS),
      government: "snp",
      since: "2007-05-17",
      notes: ["The source names no candidates, so each seat's last winner is assumed to stand again."],
    },
    async (builder) => {
      const previous = await readScottishConstituencies(builder, 2016);
      const earlier = new Map(previous.map(({ seat, votes }) => [makeSeatKey(seat), votes]));
      const contests = (await readScottishConstituencies(builder, 2021)).map((seat) => ({
        ...seat,
        earlier: [requireValue(earlier.get(makeSeatKey(seat.seat)), seat.seat)],
      }));
      writeContests(builder, contests, [{ name: "2016", date: "2016-05-05" }]);
    },
  ),
];
