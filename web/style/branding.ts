// A house style as each output applies it: the app, style sheets and SVG files.

import { decodeDataUrl } from "../site/base64.ts";
import { html } from "../site/html.ts";
import {
  computeContrast,
  FONT_FACES,
  type FontFaceName,
  getImageAspect,
  type HouseStyle,
  type Palette,
} from "./house-style.ts";

/** Branding in src/ui/app/branding.hpp. */
export interface Branding {
  name: string;
  byline: string;
  source: string;
  method: string;
  logo: string;
  logo_dark: string;
  logo_aspect: number;
  /** Whether the logo is wide enough to stand without the name. */
  is_wordmark: boolean;
  light?: Palette;
  dark?: Palette;
}

export const FONT_WEIGHTS: Record<FontFaceName, number> = { text: 400, bold: 600, display: 700 };
const MIN_WORDMARK_ASPECT = 2;

function invertPalette({ background, text, accent }: Palette): Palette {
  return {
    background: text,
    text: background,
    accent: computeContrast(accent, text) >= 3 ? accent : background,
  };
}

/** A style with one colour scheme gets its inverse as the other. */
export function createBranding(style: HouseStyle): Branding {
  const { light, dark } = style.colours ?? {};
  const logo = style.logo ?? style.logo_dark ?? "";
  const aspect = logo ? getImageAspect(decodeDataUrl(logo)) : 0;
  return {
    name: style.name,
    byline: style.byline ?? "",
    source: style.source ?? style.name,
    method: style.method ?? "",
    logo,
    logo_dark: (style.logo && style.logo_dark) ?? "",
    logo_aspect: aspect,
    is_wordmark: aspect >= MIN_WORDMARK_ASPECT,
    light: light ?? (dark && invertPalette(dark)),
    dark: dark ?? (light && invertPalette(light)),
  };
}

/** For each face, the face of the style whose font it uses. An absent one uses the next lighter, and text is the last resort. */
export function resolveFontFaces({ fonts = {} }: HouseStyle): Partial<Record<FontFaceName, FontFaceName>> {
  const faces: Partial<Record<FontFaceName, FontFaceName>> = {};
  let lighter: FontFaceName | undefined;
  for (const face of FONT_FACES) {
    if (fonts[face]) lighter = face;
    if (lighter) faces[face] = lighter;
  }
  return faces;
}

function formatPaletteRule(selector: string, { background, text, accent }: Palette): string {
  const mix = (percent: number): string => `color-mix(in srgb,${text} ${percent}%,${background})`;
  const muted = computeContrast(text, background) >= 10 ? mix(75) : text;
  return `${selector}{--summary-paper:${background};--summary-ink:${text};--summary-quiet:${muted};--summary-rule:${mix(18)};--summary-accent:${accent};--ink:${text};--muted:${muted};--focus:${accent}}`;
}

/** Overrides the variables of summary.css and app.css. */
export function formatColourCss({ light, dark }: Branding): string {
  if (!light || !dark) return "";
  return (
    formatPaletteRule(":root", light) +
    formatPaletteRule(':root[data-theme="dark"]', dark) +
    `@media (prefers-color-scheme:dark){${formatPaletteRule(':root:not([data-theme="light"])', dark)}}`
  );
}

/** `getFontUrl` gives the URL of one of the style's fonts, relative to the style sheet. */
export function formatStyleCss(style: HouseStyle, getFontUrl: (face: FontFaceName) => string): string {
  const faces = resolveFontFaces(style);
  const rules = FONT_FACES.flatMap((face) =>
    faces[face] === face
      ? [
          `@font-face{font-family:House;font-weight:${FONT_WEIGHTS[face]};font-display:swap;src:url(${getFontUrl(face)})}`,
        ]
      : [],
  );
  const selector = faces.text ? "#summary" : "#summary h1";
  return (
    formatColourCss(createBranding(style)) +
    rules.join("") +
    (rules.length > 0 ? `${selector}{font-family:House,serif;font-synthesis:none}` : "")
  );
}

/** Extends an exported chart by a strip with the logo, name, byline and method URL. */
export function addBrandingToSvg(svg: string, branding: Branding): string {
  const [STRIP_HEIGHT, MARGIN, LOGO_HEIGHT] = [48, 24, 24];
  const [left = 0, top = 0, width = 0, height = 0] = (/ viewBox="([^"]*)"/.exec(svg)?.[1] ?? "")
    .split(" ")
    .map(Number);
  const background = /<rect [^>]*fill="(#\w{6})"/.exec(svg)?.[1] ?? "#ffffff";
  const isDark = computeContrast(background, "#000000") < computeContrast(background, "#ffffff");
  const colour = (isDark ? branding.dark : branding.light)?.text ?? (isDark ? "#ffffff" : "#000000");
  const logo = (isDark && branding.logo_dark) || branding.logo;
  const logoWidth = Math.min(LOGO_HEIGHT * branding.logo_aspect, width / 3);
  const [x, y] = [left + MARGIN + (logo ? logoWidth + 10 : 0), top + height - MARGIN / 2];
  const lines = [
    [branding.is_wordmark ? "" : branding.name, branding.byline].filter(Boolean).join(" · "),
    branding.method.replace(/^https?:\/\//i, ""),
  ].filter(Boolean);
  // The lines are not measured, so their size assumes an average advance of 0.55 em.
  const fontSize = Math.min(
    12,
    (left + width - MARGIN - x) / (0.55 * Math.max(1, ...lines.map(({ length }) => length))),
  );
  const strip = html`<rect x="${left}" y="${y}" width="${width}" height="${STRIP_HEIGHT + MARGIN / 2}" fill="${background}"/>
    ${logo && html`<image x="${left + MARGIN}" y="${y + 6}" width="${logoWidth}" height="${LOGO_HEIGHT}" href="${logo}"/>`}
    ${lines.map((line, index) => html`<text x="${x}" y="${y + 22 + 15 * (index - (lines.length - 1) / 2)}" font-size="${fontSize.toFixed(1)}" fill="${colour}">${line}</text>`)}`;
  return svg
    .replace(
      / height="[^"]*" viewBox="[^"]*"/,
      ` height="${height + STRIP_HEIGHT}" viewBox="${left} ${top} ${width} ${height + STRIP_HEIGHT}"`,
    )
    .replace(/<\/svg>\s*$/, () => `${strip.text}</svg>\n`);
}
