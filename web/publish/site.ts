// Making a site under Node, from the built app in dist/.

import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import type { UiFactory } from "../app/ui-module.ts";
import { InputError } from "../engine/engine.ts";
import { getPackagePath } from "../engine/paths.ts";
import { getElectionFileName, REPLIES_FILE, VIEWS_MODULE } from "../site/manifest.ts";
import { HASHED_DIRECTORY } from "./headers.ts";
import { rasteriseSvg } from "./rasterise.ts";
import { createSiteFiles } from "./site-files.ts";
import { type Asset, createAsset, type Publication, type Site, type SiteToolkit } from "./site-types.ts";

/** zlib returns to the event loop after each chunk of output. With chunks this large it runs while the engine does. */
const ZLIB_CHUNK_BYTES = 2 ** 20;

function readBuiltDirectory(directory: string, pattern = /./): [name: string, content: Buffer][] {
  if (!existsSync(getPackagePath("dist/site")))
    throw new InputError('The app is not built: run "npm run build".');
  const names = readdirSync(getPackagePath(`dist/${directory}`)).filter((name) => pattern.test(name));
  return names.sort().map((name) => [name, readFileSync(getPackagePath(`dist/${directory}/${name}`))]);
}

export function createNodeToolkit(): SiteToolkit {
  const hashContent: SiteToolkit["hashContent"] = (content) => hash("sha256", content, "buffer");
  const app = readBuiltDirectory("app");
  const named = [
    ...app,
    ...readBuiltDirectory("locales"),
    ...readBuiltDirectory("engine", /\.(js|wasm)$/),
    ...readBuiltDirectory("site", /\.(js|css|svg|png)$/),
    ...readBuiltDirectory("", /^licences\.txt$/),
  ].map(([name, content]) => createAsset({ hashContent }, name, content));
  // The app's modules import each other, so the bundler has already named them by their content.
  const modules = readBuiltDirectory("modules").map(([name, content]): Asset => ({
    name: name.replace(/^app-\w+/, "app"),
    path: HASHED_DIRECTORY + name,
    read: () => content,
  }));
  return {
    assets: [...named, ...modules],
    appFiles: app.map(([name]) => name).filter((name) => name !== VIEWS_MODULE),
    hashContent,
    compressToBase64: async (content) =>
      (await promisify(gzip)(content, { chunkSize: ZLIB_CHUNK_BYTES })).toString("base64"),
    rasteriseSvg,
    loadUiFactory: async () =>
      ((await import(pathToFileURL(getPackagePath("dist/site/ui.mjs")).href)) as { default: UiFactory })
        .default,
  };
}

export function makeSite(publication: Publication, toolkit = createNodeToolkit()): Site {
  const site = createSiteFiles(publication, toolkit);
  // Servers that look for FILE.br beside FILE, as `hustings serve` does, send a first view much smaller.
  const precompressed: Site = new Map();
  const isOptimisedBuild = existsSync(getPackagePath("dist/brotli"));
  for (const [name, content] of isOptimisedBuild ? readBuiltDirectory("brotli") : [])
    precompressed.set(`${toolkit.assets.find((asset) => asset.name === name)?.path}.br`, () => content);
  const { id = "", lean = "" } = publication.elections[0] ?? {};
  const params = { [constants.BROTLI_PARAM_QUALITY]: 10 };
  for (const [name, text] of [
    [getElectionFileName(id, true), lean],
    [REPLIES_FILE, publication.replies],
  ] as const) {
    let compressed: Promise<Buffer> | undefined;
    if (text)
      precompressed.set(
        `${createAsset(toolkit, name, text).path}.br`,
        () => (compressed ??= promisify(brotliCompress)(text, { params, chunkSize: ZLIB_CHUNK_BYTES })),
      );
  }
  return new Map([...precompressed, ...site]);
}
