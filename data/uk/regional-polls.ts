// Polls of one nation or region, and the regional subsamples of British polls.

import type { SourceRow, DatasetBuilder } from "../../scripts/data/dataset-builder.ts";
import { regroupShares, type Poll } from "../shared/polls.ts";
import {
  addDays,
  formatIsoDate,
  findMaximum,
  mapValues,
  requireValue,
  parseNumber,
  sumValues,
} from "../shared/values.ts";
import type { Constituency } from "./results.ts";

const NE = "E12000001";
const NW = "E12000002";
const YORKS = "E12000003";
const EM = "E12000004";
const WM = "E12000005";
const EAST = "E12000006";
const LONDON = "E12000007";
const SE = "E12000008";
const SW = "E12000009";
const WALES = "W92000004";
const SCOTLAND = "S92000003";

/** The regions that every pollster means by a label. The first match counts. */
const AREAS: [RegExp, string[]][] = [
  [/^Scotland$/, [SCOTLAND]],
  [/^Wales$/, [WALES]],
  [/^(Northern Ireland|Norn Iron)$/, ["N92000002"]],
  [/London$/, [LONDON]],
  [/^England$/, [NE, NW, YORKS, EM, WM, EAST, LONDON, SE, SW]],
  [/^Wales and (South )?West$/, [WALES, SW]],
  [/^Midlands and Wales$/, [EM, WM, WALES]],
  [/^East Midlands$/, [EM]],
  [/^West Midlands$/, [WM]],
  [/Midlands/, [EM, WM]],
  [/^NE Yorks/, [NE, YORKS]],
  [/^North East/, [NE]],
  [/^North West/, [NW]],
  [/^North/, [NE, NW, YORKS]],
  [/^Yorks/, [YORKS]],
  [/^South East/, [SE]],
  [/^South West/, [SW]],
  [/South/, [SE, SW]],
  [/^East/, [EAST]],
];

/** These count the East of England with the Midlands; the rest count it with the South. */
const WIDE_MIDLANDS = /^(icm|mori|populus|ashcroft|comresdm)/;
const WHOLE_POLL = /scotland|wales|london|regional|lucidtalk/;

/** The compiler's names for pollsters, by how they begin, as the national polls name them. */
const POLLSTERS = {
  ashcroft: "Lord Ashcroft Polls",
  bmg: "BMG Research",
  comres: "Savanta",
  deltapoll: "Deltapoll",
  gfk: "GfK",
  icm: "ICM Research",
  lucidtalk: "LucidTalk",
  mori: "Ipsos",
  opinium: "Opinium",
  orb: "ORB",
  panelbase: "Norstat",
  populus: "Populus",
  redfield: "Redfield & Wilton Strategies",
  survation: "Survation",
  tns: "TNS",
  whitestone: "Whitestone Insight",
  yougov: "YouGov",
};

const COLUMNS = {
  con: "conservative",
  lab: "labour",
  ld: "libdems",
  ukip: "ukip",
  grn: "green",
  snp: "snp",
  pc: "plaidcymru",
  oth: "other",
  sdlp: "sdlp",
  sf: "sinnfein",
  apni: "alliance",
  dup: "dup",
  uup: "uu",
};

/** From this day the source's UKIP column holds the Brexit Party, and later Reform. */
const BREXIT_PARTY_LAUNCH = "2019-04-12";
/** Older regional polls have negligible weight and would enlarge the download. */
const MAX_AGE_DAYS = 730;
const DEFAULT_SAMPLE_SIZE = 1500;
/** The share of a sample that names a party. */
const DECIDED_FRACTION = 0.75;

const getCompany = (row: SourceRow) => row("company") || row("pollster");
const getPollDate = (row: SourceRow) => formatIsoDate(row("year"), row("month"), row("day"));

/** Maps each row to its regions. A region that the poll omits is added to the adjacent wider area. */
function resolveAreas(rows: SourceRow[]): Map<SourceRow, string[]> {
  const areas = new Map(
    rows.map((row) => [
      row,
      [
        ...requireValue(
          AREAS.find(([label]) => label.test(row("region"))),
          row("region"),
        )[1],
      ],
    ]),
  );
  const findArea = (region: string) => [...areas.values()].find((area) => area.includes(region));
  if (rows.length > 3) {
    if (!findArea(EAST))
      findArea(rows.some((row) => WIDE_MIDLANDS.test(getCompany(row))) ? EM : SE)?.push(EAST);
    if (!findArea(LONDON)) findArea(SE)?.push(LONDON);
    if (!findArea(WALES)) findArea(WM)?.push(WALES);
  }
  return areas;
}

/** Drops empty rows and overlapping ones: England beside its regions, and Ipsos's South when it includes London. */
function selectDistinctRows(rows: SourceRow[]): SourceRow[] {
  const getSampleSize = (region: string) => Number(rows.find((row) => row("region") === region)?.("total"));
  return rows.filter((row) => {
    if (row("region") === "England") return rows.length <= 3;
    if (row("region") === "South" && getCompany(row) === "mori")
      return getSampleSize("South") <= getSampleSize("Midlands");
    return Number(row("total")) > 0;
  });
}

function parseSurvey(rows: SourceRow[], national: Poll[], seats: Constituency[]): Poll[] {
  const first = requireValue(rows[0], "a regional poll");
  const pollster = Object.entries(POLLSTERS).find(([start]) => getCompany(first).startsWith(start))?.[1];
  if (pollster === undefined) return [];
  const date = getPollDate(first);
  const subsample = rows.length > 1 && !WHOLE_POLL.test(getCompany(first));
  const earliest = addDays(date, -3);
  const parent = findMaximum(
    national.filter(
      (poll) => subsample && poll.pollster === pollster && poll.end <= date && poll.end >= earliest,
    ),
    ({ end }) => Date.parse(end),
  );
  const relabelUkip = (party: string) => (party === "ukip" && date >= BREXIT_PARTY_LAUNCH ? "ref" : party);

  return [...resolveAreas(selectDistinctRows(rows))].flatMap(([row, area]) => {
    const cells = mapValues(COLUMNS, (heading) => parseNumber(row(heading)));
    const all = sumValues(Object.values(cells));
    if (all === 0) return [];
    // Cells are counts or percentages, and a total of 100 stands for an unknown sample.
    let sample: number | undefined = Math.abs(all - 100) < 8 ? Number(row("total")) : all;
    if (row("total") === "100") {
      const part = seats.filter(({ region }) => area.includes(region)).length / seats.length;
      sample = subsample
        ? Math.min(parent?.sample ?? DEFAULT_SAMPLE_SIZE, 2 * DEFAULT_SAMPLE_SIZE) * DECIDED_FRACTION * part
        : undefined;
    }
    const shares = mapValues(regroupShares(cells, relabelUkip), (cell) =>
      Number(((cell ?? 0) / all).toFixed(3)),
    );
    const [start, end] = [parent?.start ?? date, parent?.end ?? date];
    return [{ pollster, start, end, sample: sample && Math.round(sample), area: area.join("|"), shares }];
  });
}

/** A subsample takes the fieldwork dates of the national poll that it is part of. */
export async function readRegionalPolls(
  builder: DatasetBuilder,
  file: string,
  national: Poll[],
  seats: Constituency[],
): Promise<Poll[]> {
  builder.addNote("A regional subsample of unknown size is given its regions' share of the national sample.");
  const earliest = addDays(builder.election.date, -MAX_AGE_DAYS);
  const rows = (await builder.readTable(`uk/polls/regional/regional_subsamples_${file}`)).filter(
    (row) => row("region") !== "All" && getPollDate(row) >= earliest,
  );
  const surveys = Map.groupBy(rows, (row) => `${row("code")} ${getCompany(row)} ${getPollDate(row)}`);
  return [...surveys.values()].flatMap((survey) => parseSurvey(survey, national, seats));
}
