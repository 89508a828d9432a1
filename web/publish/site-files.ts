// A static site: the built app, some elections and prerendered pages, for any host and any sub-path.

import type { ElectionEntry } from "../site/host.ts";
import { html, type Markup } from "../site/html.ts";
import {
  getElectionFileName,
  MESSAGES_FILE,
  type PageManifest,
  type Precache,
  REPLIES_FILE,
  SINGLE_FILE,
  VIEWS_MODULE,
} from "../site/manifest.ts";
import { LOOKUP_INDEX_FILE } from "../site/seat-lookup.ts";
import { EMBED_PAGE, FRAME_HEIGHT, renderFrameHtml } from "../site/snippet.ts";
import { createBranding, formatStyleCss } from "../style/branding.ts";
import { createArchiveFiles } from "./archive.ts";
import { formatPageTitle } from "./front-page.ts";
import { createHeaderFiles, HASHED_DIRECTORY } from "./headers.ts";
import { renderEmbedPage, renderNotFoundPage, renderSingleFilePage, renderSitePage } from "./page.ts";
import { PREVIEW, renderPreviewSvg } from "./preview.ts";
import {
  type Asset,
  createAsset,
  formatShortHash,
  type Publication,
  readAssetBytes,
  readAssetText,
  type Site,
  type SiteToolkit,
} from "./site-types.ts";
import {
  createStyleAssets,
  createStyleFontAssets,
  describeStyle,
  getStyleFontName,
  renderStyleIcon,
} from "./style-assets.ts";

/** Assets that only making another site needs, so the service worker does not cache them. */
const TEMPLATE_NAMES = ["offline.js", "service-worker.js", "embed.js", "licences.txt", "style.css"];

const listElectionEntries = ({ elections }: Publication): ElectionEntry[] =>
  elections.map(({ id, name, names, date, locale }) => ({ id, name, names, date, locale }));

const isShippedCatalogue = (name: string): boolean => /^locale-[a-z]+\.json$/.test(name);

/** The site's own catalogue, if its language has one. */
function createMessagesAssets({ front: { translation } }: Publication, toolkit: SiteToolkit): Asset[] {
  return Object.keys(translation.messages).length > 0
    ? [createAsset(toolkit, MESSAGES_FILE, JSON.stringify(translation.messages))]
    : [];
}

function describeLocale(
  publication: Publication,
  toolkit: SiteToolkit,
): Pick<PageManifest, "locale" | "catalogues"> {
  const assets = [
    ...toolkit.assets.filter(({ name }) => isShippedCatalogue(name)),
    ...createMessagesAssets(publication, toolkit),
  ];
  return { locale: publication.front.translation.tag, catalogues: assets.map(({ name }) => name) };
}

/** One page that holds the app and the elections. It opens at `fragment` unless its URL has another. */
export async function renderSingleFile(
  publication: Publication,
  toolkit: SiteToolkit,
  fragment?: string,
): Promise<string> {
  const { style } = publication;
  const manifest: PageManifest = {
    elections: listElectionEntries(publication),
    files: {},
    fragment,
    ...describeStyle(style, toolkit),
    ...describeLocale(publication, toolkit),
  };
  const assets = [
    ...toolkit.assets,
    ...createStyleFontAssets(style, toolkit),
    ...createMessagesAssets(publication, toolkit),
  ];
  const names = [
    ...manifest.preload,
    ...manifest.catalogues,
    VIEWS_MODULE,
    "worker-single.js",
    "engine-single.wasm",
  ];
  const files = await Promise.all([
    ...names.map(
      async (name) => [name, await toolkit.compressToBase64(await readAssetBytes(assets, name))] as const,
    ),
    ...publication.elections.map(
      async ({ id, full }) => [getElectionFileName(id, false), await toolkit.compressToBase64(full)] as const,
    ),
  ]);
  return renderSingleFilePage(publication, manifest, toolkit, {
    script: await readAssetText(assets, "offline.js"),
    style:
      (await readAssetText(assets, "style.css")) +
      (style ? formatStyleCss(style, (face) => style.fonts?.[face] ?? "") : ""),
    icon: style ? renderStyleIcon(style) : await readAssetText(assets, "icon.svg"),
    files: new Map(files),
  });
}

function renderSocialTags({ front: { info, forecast }, url = "", style }: Publication): Markup {
  return html`<meta property="og:type" content="website">
    ${style && html`<meta property="og:site_name" content="${style.name}">`}
    <meta property="og:title" content="${forecast.headline}">
    <meta property="og:description" content="${info.name}. ${forecast.standfirst}">
    <meta property="og:image" content="${url + PREVIEW.file}">
    ${url && html`<meta property="og:url" content="${url}">`}
    <meta name="twitter:card" content="summary_large_image">
    <link rel="alternate" type="application/json+oembed" href="${url}oembed.json" title="${info.name}">`;
}

function createOEmbed({ front, url = "", style }: Publication): object {
  const title = formatPageTitle(front);
  return {
    version: "1.0",
    type: "rich",
    title,
    provider_name: style?.name,
    html: renderFrameHtml(url || "./", title),
    width: 720,
    height: FRAME_HEIGHT,
    thumbnail_url: url + PREVIEW.file,
    thumbnail_width: PREVIEW.width,
    thumbnail_height: PREVIEW.height,
  };
}

function createWebManifest({ front, style }: Publication, files: Record<string, string>): object {
  return {
    name: formatPageTitle(front),
    short_name: style?.name ?? "Hustings",
    start_url: "./",
    display: "standalone",
    background_color: (style && createBranding(style).light?.background) ?? "#fdfbf7",
    icons: [192, 512].map((size) => ({
      src: files[`site.icon-${size}.png`] ?? files[`icon-${size}.png`],
      sizes: `${size}x${size}`,
      type: "image/png",
    })),
  };
}

/** The app's style sheet, then the rules of the house style and of each static picture. */
function createPageStyleSheet(
  { style }: Publication,
  toolkit: SiteToolkit,
  styleAssets: Asset[],
  pictures: Asset[],
): Asset {
  const getUrl = (asset: Asset | undefined): string => asset?.path.slice(HASHED_DIRECTORY.length) ?? "";
  const rules =
    (style
      ? formatStyleCss(style, (face) =>
          getUrl(styleAssets.find(({ name }) => name === getStyleFontName(face))),
        )
      : "") +
    pictures.map((picture, index) => `.picture-${index}{background-image:url(${getUrl(picture)})}`).join("");
  const basePath = toolkit.assets.find(({ name }) => name === "style.css")?.path;
  return {
    ...createAsset(toolkit, "site.page.css", `${basePath}${rules}`),
    read: async () => (await readAssetText(toolkit.assets, "style.css")) + rules,
  };
}

/** `appScript` is the text of the app's entry module, which names each chunk that it needs at once. */
function listStartupModules({ files }: PageManifest, appScript: string): string[] {
  return Object.keys(files).filter(
    (name) => name === "app.js" || (name.startsWith("chunk-") && appScript.includes(name)),
  );
}

/** A page that is not cross-origin isolated cannot run these files, so it does not cache them. */
const needsThreads = (name: string): boolean => /^(engine|worker)-threads/.test(name);

function createPrecache(manifest: PageManifest, version: string, startupModules: string[]): Precache {
  const { files, preload, elections } = manifest;
  const listPaths = (names: string[]): string[] => names.flatMap((name) => files[name] ?? []);
  const icon = "site.icon.svg" in files ? "site.icon.svg" : "icon.svg";
  const size = manifest.opensPartyLists ? "" : "-lean";
  const listEngineFiles = (build: string): string[] =>
    listPaths([
      `worker-${build}${size}.js`,
      `engine-${build}${size}.wasm`,
      getElectionFileName(elections[0]?.id ?? "", true),
      VIEWS_MODULE,
    ]);
  return {
    version,
    first: listPaths([
      ...preload,
      ...startupModules,
      ...(manifest.opensPartyLists ? [VIEWS_MODULE] : []),
      "online.js",
      "site.page.css",
      MESSAGES_FILE,
      REPLIES_FILE,
      icon,
    ]),
    later: {
      single: listEngineFiles("single"),
      threads: listEngineFiles("threads"),
      rest: Object.entries(files).flatMap(([name, path]) =>
        TEMPLATE_NAMES.includes(name) || isShippedCatalogue(name) || needsThreads(name) ? [] : [path],
      ),
      threadsRest: listPaths(Object.keys(files).filter(needsThreads)),
    },
  };
}

export function createSiteFiles(publication: Publication, toolkit: SiteToolkit): Site {
  const { style, lookup, replies } = publication;
  const styleAssets = createStyleAssets(style, toolkit);
  const pictures = (publication.pictures ?? []).map(({ svg }) => createAsset(toolkit, "picture.svg", svg));
  // The names of a publication's own assets start with "site.", or are those of its elections.
  const assets = [
    ...toolkit.assets,
    ...styleAssets,
    ...createMessagesAssets(publication, toolkit),
    createPageStyleSheet(publication, toolkit, styleAssets, pictures),
    ...(replies ? [createAsset(toolkit, REPLIES_FILE, replies)] : []),
    ...(lookup ? [createAsset(toolkit, LOOKUP_INDEX_FILE, lookup.index)] : []),
    ...publication.elections.flatMap(({ id, full, lean }) => [
      createAsset(toolkit, getElectionFileName(id, false), full),
      createAsset(toolkit, getElectionFileName(id, true), lean),
    ]),
  ];
  const files = Object.fromEntries(assets.map(({ name, path }) => [name, path]));
  const manifest: PageManifest = {
    elections: listElectionEntries(publication),
    files,
    opensPartyLists: publication.front.info.lists !== undefined,
    hasArchive: publication.archive !== undefined,
    ...describeStyle(style, toolkit),
    ...describeLocale(publication, toolkit),
  };
  const version = formatShortHash(toolkit, JSON.stringify([manifest, publication.url]));
  const head = html`<meta name="generator" content="Hustings ${version}">${renderSocialTags(publication)}`;
  const previewFont = manifest.fonts?.bold ?? "bold.ttf";
  const listModules = async (): Promise<string[]> =>
    listStartupModules(manifest, await readAssetText(assets, "app.js"));
  const texts = {
    ...Object.fromEntries(lookup?.shards ?? []),
    ...createHeaderFiles(),
    "404.html": renderNotFoundPage(publication),
    "oembed.json": JSON.stringify(createOEmbed(publication), null, 2),
    "site.webmanifest": JSON.stringify(createWebManifest(publication, files), null, 2),
  };
  const site: Site = new Map([...assets, ...pictures].map(({ path, read }) => [path, read]));
  for (const [path, text] of Object.entries(texts)) site.set(path, () => text);
  for (const name of ["embed.js", "licences.txt"]) site.set(name, () => readAssetBytes(assets, name));
  for (const [path, read] of createArchiveFiles(publication, toolkit)) site.set(path, read);
  return site
    .set(PREVIEW.file, async () =>
      toolkit.rasteriseSvg(
        renderPreviewSvg(publication.front, style),
        PREVIEW.width,
        await readAssetBytes(assets, previewFont),
      ),
    )
    .set(SINGLE_FILE, () => renderSingleFile(publication, toolkit))
    .set(
      "service-worker.js",
      async () =>
        `const PRECACHE = ${JSON.stringify(createPrecache(manifest, version, await listModules()))};\n${await readAssetText(assets, "service-worker.js")}`,
    )
    .set(EMBED_PAGE, async () => renderEmbedPage(publication, manifest, await listModules()))
    .set("index.html", async () => renderSitePage(publication, manifest, await listModules(), toolkit, head));
}
