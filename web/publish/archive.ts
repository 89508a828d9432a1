// The archive of editions. Each is a static page and the forecast's JSON, which need no engine and so never change.

import { getTodayUtc } from "../engine/engine.ts";
import { createTranslator } from "../i18n/translate.ts";
import { html } from "../site/html.ts";
import { formatStyleCss } from "../style/branding.ts";
import { formatAsOfLabel, formatLongDate } from "./front-page.ts";
import { renderStaticPage } from "./page.ts";
import {
  type ArchivedEdition,
  formatShortHash,
  type Publication,
  readAssetText,
  type Site,
  type SiteToolkit,
} from "./site-types.ts";
import { renderMasthead, renderSummary } from "./summary.ts";

export const ARCHIVE_DIRECTORY = "archive/";
export const ARCHIVE_INDEX = `${ARCHIVE_DIRECTORY}index.json`;

/** Whether `path` belongs to an edition, which is never replaced or removed. */
export function isArchivedPath(path: string): boolean {
  return path.startsWith(ARCHIVE_DIRECTORY) && !path.startsWith(`${ARCHIVE_DIRECTORY}index.`);
}

function renderArchiveIndex(
  { front, style }: Publication,
  editions: ArchivedEdition[],
  styleSheet: string,
): string {
  const translate = createTranslator(front.translation);
  const rows = [...editions]
    .reverse()
    .map(
      ({ id, published, as_of, headline }) =>
        html`<tr><td>${formatLongDate(front, published)}<td>${formatLongDate(front, as_of)}<td><a href="${id}.html">${headline}</a><td><a href="${id}.json">JSON</a>`,
    );
  const headings = [translate("Published"), translate("As of"), translate("Headline"), translate("Data")];
  const body = html`<main id="summary">${renderMasthead(style)}
    <h1>${translate("Past editions")}</h1>
    <p>${translate("Each forecast as it was published.")} <a href="../">${translate("See the latest forecast")}</a></p>
    <table><thead><tr>${headings.map((heading) => html`<th scope="col">${heading}`)}<tbody>${rows}</table>
    </main>`;
  return renderStaticPage(front, `${front.info.name} · ${translate("Past editions")}`, body, styleSheet);
}

/** The front page's edition and the index. An edition equal to the latest one is not listed again. */
export function createArchiveFiles(publication: Publication, toolkit: SiteToolkit): Site {
  const { front, style, archive } = publication;
  if (!archive) return new Map();
  // `election` is the key of the open election, which may be a path on the publisher's machine.
  const forecast = JSON.stringify({ ...front.forecast, election: front.info.id });
  const { as_of, headline } = front.forecast;
  const id = `${as_of}-${formatShortHash(toolkit, front.info.name + forecast)}`;
  const edition = { id, election: front.info.name, published: getTodayUtc(), as_of, headline };
  const editions = archive.at(-1)?.id === id ? archive : [...archive, edition];
  const styleRules = style ? formatStyleCss(style, (face) => style.fonts?.[face] ?? "") : "";
  const basePath = toolkit.assets.find(({ name }) => name === "style.css")?.path;
  const styleSheet = `style-${formatShortHash(toolkit, `${basePath}${styleRules}`)}.css`;
  const translate = createTranslator(front.translation);
  const notice = html`<p class="quiet">${translate("This is the edition published on {date}.", { date: formatLongDate(front, edition.published) })}
    <a href="../">${translate("See the latest forecast")}</a> · <a href="index.html">${translate("Past editions")}</a></p>`;
  const files: Site = new Map();
  return files
    .set(
      ARCHIVE_DIRECTORY + styleSheet,
      async () => (await readAssetText(toolkit.assets, "style.css")) + styleRules,
    )
    .set(`${ARCHIVE_DIRECTORY}${id}.json`, () => forecast)
    .set(`${ARCHIVE_DIRECTORY}${id}.html`, () =>
      renderStaticPage(
        front,
        `${front.info.name} · ${formatAsOfLabel(front)}`,
        renderSummary(front, style, notice),
        styleSheet,
      ),
    )
    .set(ARCHIVE_INDEX, () => `${JSON.stringify({ format: 1, editions }, null, 2)}\n`)
    .set(`${ARCHIVE_DIRECTORY}index.html`, () => renderArchiveIndex(publication, editions, styleSheet));
}
