// Party leaders who stood for a seat, at the close of nominations.

import type { DatasetBuilder, OutputRow } from "../../scripts/data/dataset-builder.ts";
import { getSurname } from "./names.ts";

/** By election id: "PARTY NAME". A future election has the leaders of the day after the last one. */
const LEADERS: Record<string, string[]> = {
  "uk-2010": [
    "lab Gordon Brown",
    "con David Cameron",
    "ld Nick Clegg",
    "grn Caroline Lucas",
    "dup Peter Robinson",
  ],
  "uk-2015": [
    "con David Cameron",
    "lab Ed Miliband",
    "ld Nick Clegg",
    "ukip Nigel Farage",
    "grn Natalie Bennett",
  ],
  "uk-2017": [
    "con Theresa May",
    "lab Jeremy Corbyn",
    "ld Tim Farron",
    "ukip Paul Nuttall",
    "grn Caroline Lucas",
  ],
  "uk-2019": [
    "con Boris Johnson",
    "lab Jeremy Corbyn",
    "ld Jo Swinson",
    "sdlp Colum Eastwood",
    "apni Naomi Long",
  ],
  "uk-2024": [
    "con Rishi Sunak",
    "lab Keir Starmer",
    "ld Ed Davey",
    "ref Nigel Farage",
    "grn Carla Denyer",
    "grn Adrian Ramsay",
    "dup Gavin Robinson",
    "sdlp Colum Eastwood",
    "apni Naomi Long",
    "tuv Jim Allister",
  ],
  "uk-next": [
    "con Rishi Sunak",
    "lab Keir Starmer",
    "ld Ed Davey",
    "ref Nigel Farage",
    "dup Gavin Robinson",
    "tuv Jim Allister",
  ],
  "wa-2021": ["alp Mark McGowan", "lib Zak Kirkup", "nat Mia Davies"],
  "au-2013": ["alp Kevin Rudd", "lib Tony Abbott", "lib Warren Truss", "uap Clive Palmer"],
  "au-2016": ["lib Malcolm Turnbull", "alp Bill Shorten", "nat Barnaby Joyce"],
  "au-2019": ["lib Scott Morrison", "alp Bill Shorten", "nat Michael McCormack"],
  "au-2022": [
    "lib Scott Morrison",
    "alp Anthony Albanese",
    "nat Barnaby Joyce",
    "grn Adam Bandt",
    "uap Craig Kelly",
  ],
  "au-2025": ["alp Anthony Albanese", "lib Peter Dutton", "lib David Littleproud", "grn Adam Bandt"],
  "au-next": ["alp Anthony Albanese"],
};

/** Sets `leader` on the candidate rows of this election's leaders. Throws unless each matches exactly one row. */
export function markLeaders(builder: DatasetBuilder, candidates: OutputRow[]): OutputRow[] {
  for (const leader of LEADERS[builder.election.id] ?? []) {
    const [party, givenName = ""] = leader.split(" ");
    const namesakes = candidates.filter((row) => {
      const name = String(row.candidate);
      return (
        row.party === party && name.startsWith(givenName.charAt(0)) && getSurname(name) === getSurname(leader)
      );
    });
    const matches = namesakes.length > 1 ? namesakes.filter(({ incumbent }) => incumbent) : namesakes;
    if (matches.length !== 1)
      throw new Error(`"${leader}" matches ${String(matches.length)} candidates; expected 1`);
    for (const row of matches) row.leader = true;
  }
  return candidates;
}
