// The house style that the page uses: a link's, this browser's own, or the site's.

import type { Host } from "../site/host.ts";
import type { Branding } from "../style/branding.ts";
import type { HouseStyle } from "../style/house-style.ts";
import { loadText } from "./storage.ts";
import { loadTypefaces } from "./typefaces.ts";

export const STYLE_KEY = "style";

export interface ActiveStyle {
  branding: Branding | undefined;
  /** Present where it replaces the site's. */
  custom?: HouseStyle;
}

export interface LoadedStyle {
  style: ActiveStyle;
  faces: Awaited<ReturnType<typeof loadTypefaces>>;
}

/** A link cannot restyle a site that has a style, and a frame never uses this browser's own. */
export async function loadActiveStyle(host: Host): Promise<LoadedStyle> {
  const { branding, fonts } = host.manifest;
  const linked = branding ? null : new URLSearchParams(location.hash.slice(1)).get("style");
  const stored = host.isFramed ? undefined : await loadText(STYLE_KEY);
  const siteStyle = { style: { branding }, faces: await loadTypefaces(host.readAsset, fonts) };
  return linked || stored
    ? (await import("./style-editor.ts")).loadCustomStyle(host, linked, stored)
    : siteStyle;
}
