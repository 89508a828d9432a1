// The forecast that a site opens at, and the pieces of it that the summary and the preview picture share.

import { type Engine, sendRequest } from "../engine/engine.ts";
import type {
  ElectionInfo,
  ForecastReply,
  ListSummary,
  PartyInfo,
  SeatForecast,
  SummaryLabelsReply,
} from "../engine/messages.ts";
import { createTranslator, type Translation } from "../i18n/translate.ts";
import { html, type Markup } from "../site/html.ts";

export interface FrontPage {
  info: ElectionInfo;
  forecast: ForecastReply;
  /** For an election that has not been called, `forecast` is for one held now, and this is for election day. */
  longRange: { title: string; headline: string; standfirst: string; reason: string } | undefined;
  /** The wording of the probability of each outcome, coalition and favourite, by its value. */
  probabilityTexts: Map<number, string>;
  labels: SummaryLabelsReply;
  /** The language of all of its text. */
  translation: Translation;
}

const NEUTRAL_COLOUR = "#8a8a8f";

async function describeLongRange(engine: Engine, info: ElectionInfo): Promise<FrontPage["longRange"]> {
  const setup = { election: info.election, threads: engine.threads };
  const { title, reason } = (await sendRequest(engine, "horizons", { setup })).value;
  const { headline, standfirst } = (await sendRequest(engine, "forecast", { setup, seats: false })).value;
  return { title, headline, standfirst, reason };
}

/** Has the engine word the probabilities that the summary and the preview show. */
export async function createFrontPage(
  engine: Engine,
  info: ElectionInfo,
  forecast: ForecastReply,
  translation: Translation,
): Promise<FrontPage> {
  const probabilities = [
    ...forecast.outcomes.map(({ chance }) => chance),
    ...(forecast.lists?.coalitions.map(({ together }) => together.majority) ?? []),
    ...forecast.seats.map((seat) => findFavourite(seat)[1]),
  ];
  const { texts } = (await sendRequest(engine, "format-probabilities", { probabilities })).value;
  return {
    info,
    forecast,
    longRange: info.date_assumed ? await describeLongRange(engine, info) : undefined,
    translation,
    labels: (await sendRequest(engine, "summary-labels", { election: info.election })).value,
    probabilityTexts: new Map(probabilities.map((value, i) => [value, texts[i] ?? ""])),
  };
}

export function formatLongDate({ translation }: FrontPage, iso: string): string {
  return new Date(iso).toLocaleDateString(translation.tag, { dateStyle: "long", timeZone: "UTC" });
}

/** "Forecast as of 3 July 2024", or "Hindcast" where it was computed after the election. */
export function formatAsOfLabel(front: FrontPage): string {
  const translate = createTranslator(front.translation);
  const date = formatLongDate(front, front.forecast.as_of);
  return front.forecast.hindcast
    ? translate("Hindcast as of {date}", { date })
    : translate("Forecast as of {date}", { date });
}

export function formatPageTitle({ info, translation }: FrontPage): string {
  const translate = createTranslator(translation);
  return translate("{election}: forecast", { election: info.name });
}

export function findParty({ info }: FrontPage, id: string): Pick<PartyInfo, "name" | "colour"> {
  const member = info.blocs.find((bloc) => bloc.id === id)?.parties[0] ?? id;
  return info.parties.find((party) => party.id === member) ?? { name: id, colour: NEUTRAL_COLOUR };
}

export function findFavourite({ favourite, win }: SeatForecast): [party: string, chance: number] {
  return [favourite, win[favourite] ?? 0];
}

/** The central outcome's parties in a box of 100 by 1, in the election's order, with a gap at half of the seats. */
export function renderChamberBar({ info }: FrontPage, { seats }: ListSummary): Markup {
  const total = Object.values(seats).reduce((sum, count) => sum + count, 0);
  let end = 0;
  return html`${info.parties.map(({ id, colour }) => {
    const start = end;
    end += (100 * (seats[id] ?? 0)) / total;
    return (
      end > start &&
      html`<path fill="${colour}" d="M${start.toFixed(2)} 0H${end.toFixed(2)}V1H${start.toFixed(2)}z"/>`
    );
  })}<path fill="#fff" d="M49.8 0h.4v1h-.4z"/>`;
}

/** Returns "Blue 137, Red 121", in descending order of seats. */
export function formatPartySeats({ info }: FrontPage, seats: Record<string, number>): string {
  return info.parties
    .map(({ id, short_name }) => ({ name: short_name, count: seats[id] ?? 0 }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .map(({ name, count }) => `${name} ${count}`)
    .join(", ");
}

/** The outcomes as stretches of a box of 100 by 1. A party's majority is stronger than its mere lead. */
export function renderOutcomeBar(front: FrontPage): Markup {
  let x = 0;
  return html`${front.forecast.outcomes.map(({ party, majority, chance: width }) => {
    const start = x;
    x += 100 * width;
    const { colour } = findParty(front, party);
    return html`<path fill="${colour}" fill-opacity="${majority ? 1 : 0.45}" d="M${start.toFixed(2)} 0H${x.toFixed(2)}V1H${start.toFixed(2)}z"/>`;
  })}`;
}

/** Each seat's hexagon in its favourite's colour, paler where that is less sure. */
export function renderHexMap(front: FrontPage): { viewBox: string; shapes: Markup } {
  const [across, down] = [20, 17]; // from one hexagon's centre to the next
  const corners = front.info.seats.map(
    ({ column, row }) => [across * (column + (row & 1) / 2), down * row] as const,
  );
  const paths = new Map<string, string>();
  front.forecast.seats.forEach((seat, i) => {
    const paint = `${findParty(front, seat.favourite).colour} ${seat.shade}`;
    paths.set(paint, `${paths.get(paint) ?? ""}M${corners[i]?.join(" ")}l9-5 9 5v10l-9 5-9-5z`);
  });
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys) - 5];
  return {
    viewBox: `${left} ${top} ${Math.max(...xs) + 18 - left} ${Math.max(...ys) + 15 - top}`,
    shapes: html`${[...paths].map(([paint, d]) => {
      const [colour, opacity] = paint.split(" ");
      return html`<path fill="${colour}" fill-opacity="${opacity}" d="${d}"/>`;
    })}`,
  };
}
