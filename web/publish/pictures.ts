// The static pictures of a site's embeds. The app's own charts draw them, with no browser.

import { embedFonts } from "../app/file-transfer.ts";
import { type Engine, formatRequest, InputError, sendRequest } from "../engine/engine.ts";
import { addBrandingToSvg } from "../style/branding.ts";
import type { FrontPage } from "./front-page.ts";
import { startHeadlessApp } from "./headless-app.ts";
import { reusePrecomputedReplies } from "./precompute.ts";
import type { Publication, SiteToolkit, StaticPicture } from "./site-types.ts";
import { describeStyle } from "./style-assets.ts";

/** Narrow, so that text stays legible when a picture is scaled to a phone. */
const LAYOUT_WIDTH = 400;
/** Link keys that only a page can apply. */
const PAGE_ONLY_KEYS = ["data", "style", "locale", "results"];

/** Every fragment that the Embed button gives for a chart, and for the front page the short one of the docs. */
function listFragments(election: string, view: string, embed: string, isFrontPage: boolean): string[] {
  const viewKeys = [`view=${view}&`, ...(view === "forecast" || view === embed ? [""] : [])];
  const prefixes = [`v=1&election=${encodeURIComponent(election)}&`, ...(isFrontPage ? [""] : [])];
  return prefixes.flatMap((prefix) =>
    viewKeys.flatMap((viewKey) =>
      ["", "&theme=light", "&theme=dark"].map((theme) => `${prefix}${viewKey}embed=${embed}${theme}`),
    ),
  );
}

/** Returns the URL fragment of each link or snippet in `text`, whose file is called `name`. */
export function parseEmbedFragments(name: string, text: string): string[] {
  const fragments = text.replace(/&(#38|amp);/g, "&").match(/(?<=#)[^\s"]*\bembed=[^\s"]+/g) ?? [];
  if (fragments.length === 0) throw new InputError(`${name} has no embed's snippet or URL.`);
  for (const fragment of fragments) {
    const key = PAGE_ONLY_KEYS.find((candidate) => new URLSearchParams(fragment).has(candidate));
    if (key) throw new InputError(`${name}: an embed with the key "${key}" cannot have a picture.`);
  }
  return [...new Set(fragments)];
}

function decodeXmlText(text: string): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

/** `frontPages` has the forecast of each election of `publication`, in the same order. `extraFragments` are embeds to draw besides each election's ordinary forecast. */
export async function renderStaticPictures(
  engine: Engine,
  toolkit: SiteToolkit,
  publication: Publication,
  frontPages: FrontPage[],
  extraFragments: string[] = [],
): Promise<StaticPicture[]> {
  const { elections, style, replies } = publication;
  const { branding } = describeStyle(style, toolkit);
  const { ui, fonts } = await startHeadlessApp(toolkit, publication, {
    engine: replies ? reusePrecomputedReplies(engine, replies, elections[0]?.id ?? "", "0") : engine,
    openElection: (election) =>
      engine.sendJson(formatRequest("open", { election, packed: elections[Number(election)]?.full })),
  });
  const drawFigures = async (fragment: string): Promise<{ id: string; title: string; svg: string }[]> =>
    (await ui.layOut(fragment, LAYOUT_WIDTH, { exportsFigures: true })).figures.map(({ id, svg }) => ({
      id,
      title: decodeXmlText(/<title>([^<]*)/.exec(svg)?.[1] ?? ""),
      svg: embedFonts(branding ? addBrandingToSvg(svg, branding) : svg, fonts),
    }));
  const pictures: StaticPicture[] = [];
  const undrawnFragments = new Set(extraFragments);
  for (const [index, { info, forecast }] of frontPages.entries()) {
    const election = info.id;
    const hasResult = Object.keys(info.result_seats).length > 0;
    for (const view of ["forecast", "polls", ...(hasResult ? ["scorecard"] : [])]) {
      // Elections are opened under their indices, which cannot replace any that the caller has open.
      const figures = await drawFigures(`election=${index}&view=${view}&embed=view&theme=light`);
      for (const [position, { id, title, svg }] of figures.entries()) {
        const listEmbeds = (...embeds: string[]): string[] =>
          embeds.flatMap((embed) => listFragments(election, view, embed, index === 0));
        const standsForView = position === 0 && view !== "forecast";
        pictures.push({
          election,
          title,
          svg,
          fragments: standsForView ? listEmbeds(id, view, "view") : listEmbeds(id),
        });
        if (position > 0 || standsForView) continue;
        const introduction = { headline: forecast.headline, standfirst: forecast.standfirst };
        pictures.push({
          election,
          title,
          svg,
          introduction,
          fragments: listEmbeds("headline", view, "view"),
        });
      }
    }
    for (const fragment of undrawnFragments) {
      if ((new URLSearchParams(fragment).get("election") ?? elections[0]?.id) !== election) continue;
      const [figure] = await drawFigures(`${fragment}&election=${index}`);
      if (!figure) continue;
      pictures.push({ election, title: figure.title, svg: figure.svg, fragments: [fragment] });
      undrawnFragments.delete(fragment);
    }
    await sendRequest(engine, "close", { election: String(index) });
  }
  const [undrawn] = undrawnFragments;
  if (undrawn) throw new InputError(`The embed #${undrawn} shows no chart of this site's elections.`);
  return pictures;
}
