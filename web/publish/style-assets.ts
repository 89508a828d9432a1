// The files that a house style adds to a site.

import { decodeDataUrl } from "../site/base64.ts";
import { html } from "../site/html.ts";
import { type PageManifest, STYLE_FILE } from "../site/manifest.ts";
import { createBranding, resolveFontFaces } from "../style/branding.ts";
import { FONT_FACES, type FontFaceName, type HouseStyle } from "../style/house-style.ts";
import { type Asset, createAsset, type SiteToolkit } from "./site-types.ts";

export const getStyleFontName = (face: FontFaceName): string => `site.${face}.ttf`;

export function renderStyleIcon(style: HouseStyle): string {
  const { logo, light } = createBranding(style);
  const mark = logo
    ? html`<image x="6" y="6" width="52" height="52" href="${logo}"/>`
    : html`<circle cx="32" cy="32" r="20" fill="${light?.accent ?? "#000000"}"/>`;
  return html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><path fill="${light?.background ?? "#ffffff"}" d="M0 0h64v64H0z"/>${mark}</svg>`
    .text;
}

export function createStyleFontAssets(style: HouseStyle | undefined, toolkit: SiteToolkit): Asset[] {
  return FONT_FACES.flatMap((face) => {
    const font = style?.fonts?.[face];
    return font ? [createAsset(toolkit, getStyleFontName(face), decodeDataUrl(font))] : [];
  });
}

export function createStyleAssets(style: HouseStyle | undefined, toolkit: SiteToolkit): Asset[] {
  if (!style) return [];
  const icon = renderStyleIcon(style);
  return [
    ...createStyleFontAssets(style, toolkit),
    createAsset(toolkit, STYLE_FILE, JSON.stringify(style)),
    createAsset(toolkit, "site.icon.svg", icon),
    ...[192, 512].map((size) => ({
      ...createAsset(toolkit, `site.icon-${size}.png`, icon),
      read: () => toolkit.rasteriseSvg(icon, size),
    })),
  ];
}

/** The fields of a page's manifest that depend on the style. */
export function describeStyle(
  style: HouseStyle | undefined,
  { appFiles }: SiteToolkit,
): Pick<PageManifest, "appFiles" | "preload" | "branding" | "fonts"> {
  if (!style) return { appFiles, preload: appFiles };
  const fonts = Object.fromEntries(
    Object.entries(resolveFontFaces(style)).map(([face, source]) => [face, getStyleFontName(source)]),
  );
  const isReplaced = (name: string): boolean => name.replace(/\.(ttf|metrics)$/, "") in fonts;
  return {
    appFiles,
    preload: [...appFiles.filter((name) => !isReplaced(name)), ...new Set(Object.values(fonts))],
    branding: createBranding(style),
    fonts,
  };
}
