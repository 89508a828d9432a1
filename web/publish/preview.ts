// The picture that social networks show beside a link to the site.

import { html, type Markup } from "../site/html.ts";
import { createBranding } from "../style/branding.ts";
import type { HouseStyle } from "../style/house-style.ts";
import {
  type FrontPage,
  renderHexMap,
  formatAsOfLabel,
  formatPartySeats,
  renderChamberBar,
  renderOutcomeBar,
} from "./front-page.ts";

export const PREVIEW = { file: "preview.png", width: 1200, height: 630 };

const TEXT_BOX = { left: 64, top: 122, width: 650, height: 290 };
const HEADLINE_FONT_SIZES = [54, 48, 42, 36, 30];
const STANDFIRST_FONT_SIZE = 22;
const LINE_HEIGHT_EMS = { headline: 1.16, standfirst: 1.4 };
/** Text is not measured. These are mean advances in ems: of Inter, and of the widest fonts that a style may bring. */
const MEAN_ADVANCE_EMS = { standard: 0.54, house: 0.61 };

/** Breaks `text` into lines of at most `maxLength` characters. "96 in 100" stays on one line. */
function wrapText(text: string, maxLength: number): string[] {
  const joined = text.replace(/\d+( \p{L}+){1,2} 100\b/gu, (phrase) => phrase.replaceAll(" ", "\u00a0"));
  const line = new RegExp(`[^ ].{0,${maxLength - 1}}(?= |$)|[^ ]{${maxLength}}`, "gu");
  return (joined.match(line) ?? []).map((part) => part.replaceAll("\u00a0", " "));
}

function truncateText(text: string, maxLength: number): string {
  const [first = "", second] = wrapText(text, maxLength);
  return second === undefined ? first : `${first}…`;
}

interface TextLine {
  text: string;
  y: number;
  fontSize: number;
}

/** Lays out the whole headline, then as many whole sentences of the standfirst as fit in TEXT_BOX. */
function layOutText(
  { headline, standfirst }: FrontPage["forecast"],
  advanceEms: number,
): [headline: TextLine[], standfirst: TextLine[]] {
  const layOutLines = (text: string, top: number, fontSize: number, lineHeightEms: number): TextLine[] =>
    wrapText(text, Math.floor(TEXT_BOX.width / (advanceEms * fontSize))).map((line, index) => ({
      text: line,
      y: Math.round(top + fontSize * (1 + index * lineHeightEms)),
      fontSize,
    }));
  const getBottom = (lines: TextLine[]): number => lines.at(-1)?.y ?? 0;
  const headlines = HEADLINE_FONT_SIZES.map((size) =>
    layOutLines(headline, TEXT_BOX.top, size, LINE_HEIGHT_EMS.headline),
  );
  const headlineLines = headlines.find((lines) => lines.length <= 3) ?? headlines.at(-1) ?? [];
  const sentences = standfirst.split(/(?<=\.) /);
  const standfirstLines = sentences
    .map((_, last) =>
      layOutLines(
        sentences.slice(0, last + 1).join(" "),
        getBottom(headlineLines) + 26,
        STANDFIRST_FONT_SIZE,
        LINE_HEIGHT_EMS.standfirst,
      ),
    )
    .filter((lines) => getBottom(lines) <= TEXT_BOX.top + TEXT_BOX.height)
    .at(-1);
  return [headlineLines, standfirstLines ?? []];
}

/** It uses fill-opacity, because the rasteriser composites a separate layer for each use of opacity. */
export function renderPreviewSvg(front: FrontPage, style?: HouseStyle): string {
  const { info, forecast } = front;
  const { name = "Hustings", logo, logo_aspect = 0, is_wordmark, light } = style ? createBranding(style) : {};
  const { background, text, accent } = light ?? { background: "#fdfbf7", text: "#181715" };
  const logoWidth = Math.min(40 * logo_aspect, 240);
  const credit = `${is_wordmark ? "" : `${truncateText(name, 30)} · `}${formatAsOfLabel(front)}`;
  const map = renderHexMap(front);
  const advanceEms = MEAN_ADVANCE_EMS[style?.fonts ? "house" : "standard"];
  const creditFontSize = Math.min(
    20,
    Math.floor((TEXT_BOX.width - logoWidth) / (advanceEms * credit.length)),
  );
  const [headline, standfirst] = layOutText(forecast, advanceEms);
  const renderLines = (lines: TextLine[], opacity: number): Markup[] =>
    lines.map(
      (line) =>
        html`<text x="${TEXT_BOX.left}" y="${line.y}" font-size="${line.fontSize}" fill="${text}" fill-opacity="${opacity}">${line.text}</text>`,
    );
  const likeliest = forecast.outcomes.reduce((best, next) => (next.chance > best.chance ? next : best));
  const { lists } = forecast;
  const caption = lists
    ? formatPartySeats(front, lists.seats)
    : `${likeliest.label}: ${front.probabilityTexts.get(likeliest.chance)}`;
  const svg = html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${PREVIEW.width} ${PREVIEW.height}" font-family="Inter, sans-serif">
    <title>${forecast.headline}</title>
    <rect width="100%" height="100%" fill="${background}"/>
    ${accent && html`<rect width="100%" height="12" fill="${accent}"/>`}
    ${logo && html`<image x="64" y="547" width="${logoWidth}" height="40" href="${logo}"/>`}
    <text x="64" y="92" font-size="24" fill="${text}" fill-opacity="0.7">${truncateText(info.name, 46)}</text>
    ${renderLines(headline, 1)}
    ${renderLines(standfirst, 0.7)}
    <g transform="translate(64 430) scale(6.2 40)">${lists ? renderChamberBar(front, lists) : renderOutcomeBar(front)}</g>
    <text x="64" y="506" font-size="24" fill="${text}">${truncateText(caption, 56)}</text>
    <text x="${logo ? 78 + logoWidth : 64}" y="574" font-size="${creditFontSize}" fill="${text}" fill-opacity="0.7">${credit}</text>
    <svg x="740" y="40" width="420" height="550" viewBox="${map.viewBox}">${map.shapes}</svg>
    </svg>`;
  return svg.text;
}
