// The HTML of a site's pages, and of the single file.

import { createTranslator } from "../i18n/translate.ts";
import { encodeBase64 } from "../site/base64.ts";
import { html, Markup } from "../site/html.ts";
import { type PageManifest, MANIFEST_ID, REPLIES_FILE, UI_MODULE } from "../site/manifest.ts";
import { formatPageTitle, type FrontPage } from "./front-page.ts";
import type { Publication, SiteToolkit, StaticPicture } from "./site-types.ts";
import { renderSummary } from "./summary.ts";

/** Some hosts serve "/forecast" without redirecting to "/forecast/". Relative URLs then need a base. */
const BASE_SCRIPT =
  'if(!/(\\/|\\/index|\\.html)$/.test(location.pathname))document.head.appendChild(document.createElement("base")).href=location.origin+location.pathname+"/"';

function formatHashSource(toolkit: SiteToolkit, text: string): string {
  return `'sha256-${encodeBase64(toolkit.hashContent(text))}'`;
}

/** Nothing may come from, or go to, anywhere but the page's own site. */
function formatContentSecurityPolicy(own: string, scripts: string, styles: string): string {
  return [
    "default-src 'none'",
    `script-src ${scripts} 'wasm-unsafe-eval'`,
    `style-src ${styles}`,
    `worker-src ${own} blob:`,
    `img-src ${own} data: blob:`,
    `font-src ${own} data:`,
    "connect-src 'self'",
    "manifest-src 'self'",
    "base-uri 'self'",
    "form-action 'none'",
  ].join("; ");
}

function renderDocument(
  { translation }: FrontPage,
  title: string,
  csp: string,
  head: Markup,
  body: Markup,
): string {
  return html`<!doctype html>
    <html lang="${translation.tag}">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${csp}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    ${head}
    </head>
    <body>
    ${body}
    </body>
    </html>
    `.text;
}

/** A page with no script. */
export function renderStaticPage(front: FrontPage, title: string, body: Markup, styleSheet?: string): string {
  const csp = "default-src 'none'; style-src 'self'; img-src data:; font-src data:";
  return renderDocument(
    front,
    title,
    csp,
    html`${styleSheet && html`<link rel="stylesheet" href="${styleSheet}">`}`,
    body,
  );
}

/** Hosts serve it at any depth, so it uses no relative URL. */
export function renderNotFoundPage({ front, url }: Publication): string {
  const translate = createTranslator(front.translation);
  const title = translate("Page not found");
  const link = url && html`<p><a href="${url}">${translate("See the latest forecast")}</a></p>`;
  return renderStaticPage(front, title, html`<main><h1>${title}</h1>${link}</main>`);
}

function renderAppPage(
  { front }: Publication,
  manifest: PageManifest,
  csp: string,
  head: Markup,
  content: Markup,
  end?: Markup,
): string {
  const json = new Markup(JSON.stringify(manifest).replaceAll("<", "\\u003c"));
  return renderDocument(
    front,
    formatPageTitle(front),
    csp,
    html`<script type="application/json" id="${MANIFEST_ID}">${json}</script>
      ${head}`,
    html`${content}
      <div id="app"></div>
      ${end}`,
  );
}

/** Where no script runs, summary.css shows the picture that has the URL's fragment as an id. */
function renderPictures(pictures: StaticPicture[] = [], election?: string): Markup {
  return html`${pictures.map(
    (picture, index) =>
      (election ?? picture.election) === picture.election &&
      html`<div class="picture">${picture.fragments.map((id) => html`<i id="${id}"></i>`)}${picture.introduction && html`<h2>${picture.introduction.headline}</h2><p>${picture.introduction.standfirst}</p>`}<div class="picture-${index}" role="img" aria-label="${picture.title}"></div></div>`,
  )}`;
}

/**
 * Names the first view's files, so that they take one round trip. The scripts come first, because they create the WebGL
 * context and open the browser's storage while the rest downloads. A link can choose another catalogue.
 */
function renderAppLinks({ files, preload }: PageManifest, startupModules: string[]): Markup {
  const renderPreloads = (names: string[]): Markup[] =>
    names
      .filter((name) => name in files)
      .map((name) => html`<link rel="preload" as="fetch" crossorigin href="${files[name]}">`);
  return html`<link rel="stylesheet" href="${files["site.page.css"]}">
    <script defer fetchpriority="high" src="${files["online.js"]}"></script>
    ${startupModules.map((name) => html`<link rel="modulepreload" fetchpriority="high" href="${files[name]}">`)}
    ${renderPreloads([UI_MODULE, REPLIES_FILE])}
    ${renderPreloads(preload.filter((name) => name !== UI_MODULE))}
    <link rel="icon" href="${files["site.icon.svg"] ?? files["icon.svg"]}">`;
}

const renderDescription = ({ front }: Publication): Markup =>
  html`<meta name="description" content="${front.forecast.headline}">`;

/** It works under a host's policy that forbids its one inline script, except without a trailing slash. */
export function renderSitePage(
  publication: Publication,
  manifest: PageManifest,
  startupModules: string[],
  toolkit: SiteToolkit,
  extraHead: Markup,
): string {
  const { files } = manifest;
  const translate = createTranslator(publication.front.translation);
  const head = html`<script>${new Markup(BASE_SCRIPT)}</script>
    ${renderDescription(publication)}
    ${renderAppLinks(manifest, startupModules)}
    <link rel="apple-touch-icon" href="${files["site.icon-192.png"] ?? files["icon-192.png"]}">
    <link rel="manifest" href="site.webmanifest">
    ${extraHead}`;
  const archiveLink = manifest.hasArchive
    ? html`<p class="quiet more"><a href="archive/index.html">${translate("Past editions")}</a></p>`
    : undefined;
  const content = html`${renderSummary(publication.front, publication.style, archiveLink)}${renderPictures(publication.pictures, manifest.elections[0]?.id)}`;
  const csp = formatContentSecurityPolicy(
    "'self'",
    `'self' ${formatHashSource(toolkit, BASE_SCRIPT)}`,
    "'self'",
  );
  return renderAppPage(publication, manifest, csp, head, content);
}

/** The page of a snippet's frame. It has no summary, which could be of another election or scenario. */
export function renderEmbedPage(
  publication: Publication,
  manifest: PageManifest,
  startupModules: string[],
): string {
  const translate = createTranslator(publication.front.translation);
  const content = html`<main id="summary">
    <p id="summary-status" class="quiet" role="status">${translate("Loading the interactive forecast…")}</p>
    <noscript><p>${translate("This chart needs JavaScript.")}</p></noscript>
    </main>${renderPictures(publication.pictures)}`;
  const head = html`<meta name="robots" content="noindex">${renderAppLinks(manifest, startupModules)}`;
  return renderAppPage(
    publication,
    manifest,
    formatContentSecurityPolicy("'self'", "'self'", "'self'"),
    head,
    content,
  );
}

export interface InlineAssets {
  /** The bundler has escaped any closing tag within these two. */
  script: string;
  style: string;
  icon: string;
  /** Each file in gzip and base64, by its name. */
  files: Map<string, string>;
}

export function renderSingleFilePage(
  publication: Publication,
  manifest: PageManifest,
  toolkit: SiteToolkit,
  { script, style, icon, files }: InlineAssets,
): string {
  const head = html`${renderDescription(publication)}
    <style>${new Markup(style)}</style>
    <link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">`;
  const embedded = [...files].map(
    ([name, base64]) =>
      html`<script type="application/gzip" data-file="${name}">${new Markup(base64)}</script>`,
  );
  const csp = formatContentSecurityPolicy(
    "",
    formatHashSource(toolkit, script),
    formatHashSource(toolkit, style),
  );
  const summary = renderSummary(publication.front, publication.style);
  return renderAppPage(
    publication,
    manifest,
    csp,
    head,
    summary,
    html`${embedded}<script>${new Markup(script)}</script>`,
  );
}
