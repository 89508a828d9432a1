// A presidential election: 50 states, the District of Columbia, and the five districts of Maine and Nebraska.

import type { OutputRow, SourceRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { writeHistory, writePolls, type PastElection, type Poll } from "../shared/polls.ts";
import { mapValues, requireValue, parseNumber, sumValues } from "../shared/values.ts";
import { read2016Polls, read2020Polls, read2024Polls } from "./polls.ts";

/** The Census Bureau's divisions. */
const DIVISIONS = {
  "New England": "CT ME MA NH RI VT",
  "Middle Atlantic": "NJ NY PA",
  "East North Central": "IL IN MI OH WI",
  "West North Central": "IA KS MN MO NE ND SD",
  "South Atlantic": "DE DC FL GA MD NC SC VA WV",
  "East South Central": "AL KY MS TN",
  "West South Central": "AR LA OK TX",
  Mountain: "AZ CO ID MT NV NM UT WY",
  Pacific: "AK CA HI OR WA",
};

/** Returns the division of a state or district whose id begins with a postal code. */
export function findDivision(seat: string): string {
  const found = Object.entries(DIVISIONS).find(([, states]) => states.includes(seat.slice(0, 2)));
  return requireValue(found, `the division of ${seat}`)[0];
}

/** Polling day, the president's party, and the year in which that party took the White House. */
export const ELECTIONS: Record<string, [date: string, government: string, since: number]> = {
  1976: ["1976-11-02", "rep", 1969],
  1980: ["1980-11-04", "dem", 1977],
  1984: ["1984-11-06", "rep", 1981],
  1988: ["1988-11-08", "rep", 1981],
  1992: ["1992-11-03", "rep", 1981],
  1996: ["1996-11-05", "dem", 1993],
  2000: ["2000-11-07", "dem", 1993],
  2004: ["2004-11-02", "rep", 2001],
  2008: ["2008-11-04", "rep", 2001],
  2012: ["2012-11-06", "dem", 2009],
  2016: ["2016-11-08", "dem", 2009],
  2020: ["2020-11-03", "rep", 2017],
};

const NOMINEES: Record<number, Record<string, string>> = {
  2008: { dem: "Barack Obama", rep: "John McCain" },
  2012: { dem: "Barack Obama", rep: "Mitt Romney" },
  2016: { dem: "Hillary Rodham Clinton", rep: "Donald Trump" },
  2020: { dem: "Joe Biden", rep: "Donald Trump" },
  2024: { dem: "Kamala Harris", rep: "Donald Trump" },
};

/** The published layout has no cells for the districts: Maine's go beside it, Nebraska's below the map. */
const DISTRICT_HEXES = {
  "ME-1": { q: 12, r: 5 },
  "ME-2": { q: 12, r: 7 },
  "NE-1": { q: 2, r: -2 },
  "NE-2": { q: 3, r: -2 },
  "NE-3": { q: 4, r: -2 },
};

const TERM_YEARS = 4;
const getElectionDate = (year: number) => requireValue(ELECTIONS[year], String(year))[0];
const getNominees = (year: number) => requireValue(NOMINEES[year], `the nominees of ${String(year)}`);

/** Puerto Rico's vote elects nobody. A candidate may have several ballot lines. Rows without a name are blank or spoilt ballots and write-ins. */
function buildResultRows(rows: SourceRow[], year: number): OutputRow[] {
  const general = rows.filter(
    (row) =>
      row("cycle") === String(year) &&
      row("stage") === "general" &&
      !["", "PR"].includes(row("state_abbrev")) &&
      row("candidate_name"),
  );
  const getSeatId = (row: SourceRow) => row("state_abbrev").replace(/^([MN])(\d)$/, "$1E-$2");
  return [...Map.groupBy(general, getSeatId)].flatMap(([seat, lines]) => {
    const sumVotes = (some: SourceRow[]) => sumValues(some.map((row) => parseNumber(row("votes"))));
    const { dem = 0, rep = 0 } = mapValues(getNominees(year), (name) =>
      sumVotes(lines.filter((row) => row("candidate_name") === name)),
    );
    return [
      { seat, party: "dem", candidate: getNominees(year).dem, votes: dem, two_party: dem / (dem + rep) },
      { seat, party: "rep", candidate: getNominees(year).rep, votes: rep },
      { seat, party: "oth", votes: sumVotes(lines) - dem - rep },
    ];
  });
}

export async function readHistory(builder: DatasetBuilder): Promise<PastElection[]> {
  return [...Map.groupBy(await builder.readTable("us/potus_results_76_16.csv"), (row) => row("year"))].map(
    ([name, states]) => {
      const [date, government, since] = requireValue(ELECTIONS[name], name);
      const votes = (share: (row: SourceRow) => number) =>
        sumValues(states.map((row) => share(row) * Number(row("total_votes"))));
      const [dem, rep] = ["dem", "rep"].map(
        (party) => votes((row) => Number(row(party))) / votes(() => 1),
      ) as [number, number];
      const shares = { dem, rep, oth: 1 - dem - rep };
      return {
        name,
        date,
        government,
        since: `${String(since)}-01-20`,
        two_party: dem / (dem + rep),
        shares,
      };
    },
  );
}

/** The sources name a district as "Maine CD-1" or "ME-1". */
const formatSeatName = (name: string) =>
  name.replace(/^(ME|Maine CD)-/, "Maine district ").replace(/^(NE|Nebraska CD)-/, "Nebraska district ");

/** Returns the seats' ids by each name that the sources use. */
async function writeSeats(builder: DatasetBuilder, year: number): Promise<Map<string, string>> {
  const reapportioned = year >= 2024 ? await builder.readTable("us/electors_2024.csv") : [];
  const electors = new Map(reapportioned.map((row) => [formatSeatName(row("state")), row("electors")]));
  const seats = (await builder.readTable("us/electoral-votes-2020.csv")).map((row) => {
    const [seat, name] = [row("state_abbr"), formatSeatName(row("state_name"))];
    return {
      seat,
      name,
      region: findDivision(seat),
      weight: year >= 2024 ? requireValue(electors.get(name), `the electors of ${name}`) : row("ec_votes"),
      parent: seat in DISTRICT_HEXES ? seat.slice(0, 2) : undefined,
    };
  });
  builder.writeTable({ kind: "seats" }, seats);
  builder.writeTable(
    { kind: "candidates" },
    seats.flatMap(({ seat }) =>
      ["dem", "rep", "oth"].map((party) => ({ seat, party, candidate: getNominees(year)[party] })),
    ),
  );
  const layout = JSON.parse(await builder.readText("us/us-states.hexjson")) as { hexes: object };
  builder.addFile(
    { kind: "hexes", file: "hexes.hexjson" },
    JSON.stringify({ ...layout, hexes: { ...layout.hexes, ...DISTRICT_HEXES } }),
  );
  return new Map(
    seats.flatMap(({ seat, name }) => [
      [name, seat],
      [name.replace(" district ", " CD-"), seat],
    ]),
  );
}

/** Sums the states' votes of 2020, which is later than the table that readHistory reads. */
function summarise2020(results: SourceRow[]): PastElection {
  const rows = buildResultRows(results, 2020).filter(({ seat }) => !(String(seat) in DISTRICT_HEXES));
  const sumVotes = (some: OutputRow[]) => sumValues(some.map(({ votes }) => Number(votes)));
  const shares = mapValues(
    { dem: 0, rep: 0, oth: 0 },
    (_, id) => sumVotes(rows.filter(({ party }) => party === id)) / sumVotes(rows),
  );
  const two_party = (shares.dem ?? 0) / sumValues([shares.dem, shares.rep]);
  return {
    name: "2020",
    date: getElectionDate(2020),
    government: "rep",
    since: "2017-01-20",
    two_party,
    shares,
  };
}

/** Returns the seats' ids by name. */
export async function writePresidentialElection(
  builder: DatasetBuilder,
  year: number,
): Promise<Map<string, string>> {
  const codes = await writeSeats(builder, year);
  const results = await builder.readTable("us/election_results_presidential.csv");
  for (const past of [year - TERM_YEARS, year - 2 * TERM_YEARS]) {
    builder.writeTable(
      { kind: "earlier", name: String(past), date: getElectionDate(past) },
      buildResultRows(results, past),
    );
  }
  const polls: Poll[] = [
    ...(await read2016Polls(builder)),
    ...(year >= 2020 ? await read2020Polls(builder, codes) : []),
    ...(year >= 2024 ? await read2024Polls(builder, codes) : []),
  ];
  writePolls(builder, polls, getElectionDate(year - TERM_YEARS));
  writeHistory(
    builder,
    [...(await readHistory(builder)), summarise2020(results)],
    polls.filter(({ seat }) => seat === undefined),
  );
  builder.writeTable({ kind: "result" }, buildResultRows(results, year));
  return codes;
}
