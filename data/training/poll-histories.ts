// Weekly poll means and results in 24 countries, for the national vote model. Each country is one directory whose
// `history` and `history_polls` hold the data; its one seat exists because the format requires an earlier result.

import type { DatasetBuilder, SourceRow } from "../../scripts/data/dataset-builder.ts";
import { splitWords } from "../shared/names.ts";
import { writeHistory, type PastElection, type Poll, type Shares } from "../shared/polls.ts";
import { addDays, parsePercent, requireValue, sumValues } from "../shared/values.ts";
import { defineTrainingElection } from "./definition.ts";

/**
 * By the source's country code: the family, then each government as the day it took office and its parties, the
 * head of government's first. A date alone is a caretaker or non-party cabinet. Model-labelled.
 */
const COUNTRIES: Record<string, [family: string, ...governments: string[]]> = {
  AUT: ["at", "2000-02-04 OVP BZO", "2007-01-11 SPO OVP", "2017-12-18 OVP FPO"],
  BGR: ["bg", "2014-11-07 GERB", "2021-05-12", "2021-12-13 PP KzB|DL/BSP DSB|DB/DaB ITN", "2022-10-03"],
  CHE: ["ch"],
  CYP: ["cy", "2013-02-28 DISY"],
  CZE: ["cz", "2017-12-13 ANO CSSD"],
  DEU: [
    "de",
    "1949-09-20 cdu fdp",
    "1956-02-23 cdu",
    "1961-11-14 cdu fdp",
    "1966-12-01 cdu spd",
    "1969-10-22 spd fdp",
    "1982-10-01 cdu fdp",
    "1998-10-27 spd gru",
    "2005-11-22 cdu spd",
    "2009-10-28 cdu fdp",
    "2013-12-17 cdu spd",
    "2021-12-08 spd gru fdp",
  ],
  DNK: ["dk", "2015-06-28 V NLA KF", "2019-06-27 Sd"],
  ESP: [
    "es",
    "1977-07-05 UCD",
    "1982-12-02 PSOE",
    "1996-05-05 AP-P",
    "2004-04-17 PSOE",
    "2011-12-21 AP-P",
    "2018-06-02 PSOE",
    "2020-01-13 PSOE Sumar",
  ],
  EST: ["ee", "2016-11-23 EK SDE|M IRL", "2021-01-26 ERe SDE|M IRL"],
  FIN: [
    "fi",
    "2003-04-17 KESK KOK VIHR RKP-SFP",
    "2011-06-22 KOK SSDP RKP-SFP KD",
    "2015-05-29 KESK KOK",
    "2019-06-06 SSDP KESK VIHR DL|VAS RKP-SFP",
  ],
  GRC: [
    "gr",
    "2004-03-10 ND",
    "2009-10-06 PASOK ND",
    "2012-05-16",
    "2012-06-20 ND PASOK",
    "2015-01-26 SYRIZA ANEL",
    "2019-07-08 ND",
  ],
  HRV: ["hr", "2016-10-19 HDZ"],
  HUN: ["hu", "2010-05-29 Fi+KDNP"],
  IRL: [
    "ie",
    "1982-03-09 FF",
    "1982-12-14 FG Lab",
    "1987-03-10 FF",
    "1989-07-12 FF PD",
    "1994-12-15 FG Lab",
    "1997-06-26 FF PD",
    "2007-06-14 FF Green",
    "2011-03-09 FG Lab",
    "2016-05-06 FG",
    "2020-06-27 FG FF Green",
  ],
  ISL: ["is", "2017-11-30 Graen Sj F"],
  ITA: ["it", "2006-05-17 PD IdV", "2011-11-16", "2013-04-28 PD", "2021-02-13"],
  LTU: ["lt", "2016-12-13 LVLS"],
  LVA: ["lv", "2019-01-23 V NA/TB/LNNK AP!"],
  NLD: ["nl", "2010-10-14 VVD", "2017-10-26 VVD CDA D66 CU"],
  NZL: [
    "nz",
    "1990-11-02 NP",
    "1999-12-10 LP A",
    "2002-08-15 LP",
    "2008-11-19 NP",
    "2017-10-26 LP NZFP",
    "2020-11-06 LP",
  ],
  ROU: ["ro", "2019-11-04 PNL"],
  SVK: ["sk", "2012-04-04 Smer", "2016-03-23 Smer SNS MH"],
  SVN: ["si", "2020-03-13 SDS NSI"],
  TUR: ["tr", "2002-11-18 AKP"],
};

/** The source counts a week's polls but not their respondents. */
const NOMINAL_SAMPLE = 1000;
/** Later than every election in the source. */
const PLACEHOLDER_DATE = "2026-01-01";

const makePartyId = (code: string) => ["party", ...splitWords(code)].join("-");

function readShares(rows: SourceRow[], column: string): Shares {
  const shares = Object.fromEntries(
    rows.map((row) => [makePartyId(row("party")), parsePercent(row(column))]),
  );
  return { ...shares, oth: Math.max(0, 1 - sumValues(Object.values(shares))) };
}

function findGovernment(governments: string[], date: string): Pick<PastElection, "government" | "since"> {
  const formed = governments.map((entry) => entry.split(" ")).filter(([start = ""]) => start < date);
  const [, ...parties] = formed.at(-1) ?? [];
  const since = formed[formed.findLastIndex(([, leader]) => leader !== parties[0]) + 1]?.[0];
  return { government: parties.map(makePartyId).join("|"), since: parties.length > 0 ? since : undefined };
}

async function writeCountry(builder: DatasetBuilder, country: string, governments: string[]): Promise<void> {
  const rows = (await builder.readTable("cross/weekly_polls_vs_results.DERIVED.csv")).filter(
    (row) => row("country") === country,
  );
  builder.election.parties.unshift(
    ...[...new Set(rows.map((row) => makePartyId(row("party"))))].map((id) => ({ id })),
  );
  const history = new Map<string, PastElection>();
  const addElection = (date: string, shares: Shares) =>
    history.getOrInsert(date, { name: date, date, ...findGovernment(governments, date), shares });
  const polls: Poll[] = [];
  for (const [date, lines] of Map.groupBy(rows, (row) => row("election"))) {
    const previous = addElection(
      requireValue(lines[0], date)("previous_election"),
      readShares(lines, "previous_result"),
    );
    // A party that was too small to be listed at the previous election may still have a result there.
    const named = { ...readShares(lines, "previous_result"), ...previous.shares, oth: undefined };
    previous.shares = { ...named, oth: Math.max(0, 1 - sumValues(Object.values(named))) };
    addElection(date, readShares(lines, "result"));
    for (const [weeks, week] of Map.groupBy(lines, (row) => Number(row("weeks_before")))) {
      const [start, end] = [addDays(date, -7 * weeks - 7), addDays(date, -7 * weeks - 1)];
      const sample = NOMINAL_SAMPLE * Math.max(...week.map((row) => Number(row("polls"))));
      polls.push({ pollster: "Weekly mean", start, end, sample, shares: readShares(week, "poll_mean") });
    }
  }
  const last = requireValue([...history.values()].at(-1), `an election in ${country}`);
  builder.writeTable(
    { kind: "earlier", name: last.name, date: last.date },
    Object.entries(last.shares).flatMap(([party, share]) =>
      share ? [{ seat: "nation", party, share }] : [],
    ),
  );
  writeHistory(builder, [...history.values()], polls);
}

export const POLL_HISTORIES = Object.entries(COUNTRIES).map(([country, [family, ...governments]]) =>
  defineTrainingElection(
    {
      id: `polls-${family}`,
      name: `National polls and results, ${country}`,
      family,
      date: PLACEHOLDER_DATE,
      parties: ["oth"],
    },
    (builder) => writeCountry(builder, country, governments),
  ),
);
