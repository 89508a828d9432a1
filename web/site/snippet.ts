// The HTML that puts a site into someone else's page.

import { html } from "./html.ts";

/** The page of a site that has no summary. */
export const EMBED_PAGE = "embed.html";
/** The height of a frame whose content has not been measured. */
export const FRAME_HEIGHT = 640;

export function renderFrameHtml(src: string, title: string, height = FRAME_HEIGHT): string {
  return html`<iframe src="${src}" title="${title}" width="100%" height="${height}" frameborder="0" loading="lazy" allow="cross-origin-isolated; clipboard-write; geolocation"></iframe>`
    .text;
}

/** A plain frame, which the loader then keeps at the height of its content. `site` is the page's address. */
export function renderEmbedSnippet(
  site: string,
  fragment: string,
  title: string,
  height = FRAME_HEIGHT,
): string {
  const page = new URL(site);
  page.search = "";
  page.hash = fragment;
  const loader = html`<script async src="${new URL("embed.js", page).href}"></script>`;
  return `<hustings-embed>${renderFrameHtml(page.href, title, height)}</hustings-embed>\n${loader.text}`;
}
