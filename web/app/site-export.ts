// Publishing from the page: the offline copy and the site as a .zip, made from this site's own assets.

import { sha256 } from "@noble/hashes/sha2.js";
import { zipSync } from "fflate";
import { sendRequest } from "../engine/engine.ts";
import { makeEdition } from "../publish/edition.ts";
import { createFrontPage } from "../publish/front-page.ts";
import { renderStaticPictures } from "../publish/pictures.ts";
import { precomputeReplies } from "../publish/precompute.ts";
import { createSiteFiles, renderSingleFile } from "../publish/site-files.ts";
import { type FileContent, type Publication, type SiteToolkit, toBytes } from "../publish/site-types.ts";
import { encodeBase64 } from "../site/base64.ts";
import { getElectionFileName } from "../site/manifest.ts";
import { loadPackedElection } from "./elections.ts";
import { convertSvgToPng, saveFile } from "./file-transfer.ts";
import type { ServiceContext } from "./services.ts";
import { loadHouseStyle } from "./style-editor.ts";

const ELECTION_KEY = "site export";

async function compressToBase64(content: FileContent): Promise<string> {
  const stream = new Blob([toBytes(content)]).stream().pipeThrough(new CompressionStream("gzip"));
  return encodeBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
}

async function rasteriseSvg(svg: string, width: number, font?: Uint8Array): Promise<Uint8Array> {
  const style = font
    ? `<style>@font-face{font-family:Own;src:url(data:font/ttf;base64,${encodeBase64(font)})}text{font-family:Own}</style>`
    : "";
  const [, , boxWidth = 1, boxHeight = 1] = (/viewBox="([^"]*)"/.exec(svg)?.[1] ?? "").split(" ").map(Number);
  const sized = svg.replace(">", ` width="${width}" height="${(width * boxHeight) / boxWidth}">${style}`);
  return new Uint8Array(await (await convertSvgToPng(sized, 1)).arrayBuffer());
}

function createPageToolkit({ host, createUi }: ServiceContext): SiteToolkit {
  const { files, elections, appFiles } = host.manifest;
  const electionFiles = elections.flatMap(({ id }) => [
    getElectionFileName(id, false),
    getElectionFileName(id, true),
  ]);
  return {
    assets: Object.entries(files)
      .filter(([name]) => !name.startsWith("site.") && !electionFiles.includes(name))
      .map(([name, path]) => ({ name, path, read: () => host.readAsset(name) })),
    appFiles,
    hashContent: (content) => sha256(toBytes(content)),
    compressToBase64,
    rasteriseSvg,
    loadUiFactory: () => Promise.resolve(createUi),
  };
}

/** A publication of one election. With `unlicensed`, the licence rule withholds nothing. */
async function createPublication(
  context: ServiceContext,
  election: string,
  unlicensed: boolean,
): Promise<Publication> {
  const engine = await context.host.engine;
  const packed = await loadPackedElection(context.host, election);
  const { value: info } = await sendRequest(engine, "open", { election: ELECTION_KEY, packed });
  const { value: forecast } = await sendRequest(engine, "forecast", {
    setup: { election: ELECTION_KEY, threads: engine.threads, held_today: info.date_assumed },
  });
  const front = await createFrontPage(engine, info, forecast, context.translation);
  const edition = await makeEdition(engine, ELECTION_KEY, { unlicensed });
  await sendRequest(engine, "close", { election: ELECTION_KEY });
  return {
    elections: [{ id: info.id, name: info.name, date: info.date, ...edition }],
    front,
    style: await loadHouseStyle(context),
  };
}

async function saveOfflineCopy(context: ServiceContext, election: string, fragment: string): Promise<void> {
  const { host } = context;
  const publication = await createPublication(context, election, true);
  const { id } = publication.front.info;
  const others = host.elections.filter((other) => other.id !== id);
  publication.elections.push(
    ...(await Promise.all(
      others.map(async (other) => ({
        ...other,
        full: await host.loadPackedElection(other.id, false),
        lean: "",
      })),
    )),
  );
  const start = fragment.replace(/(?<=^|&)election=[^&]*/, () => `election=${encodeURIComponent(id)}`);
  saveFile(`${id}-forecast.html`, [await renderSingleFile(publication, createPageToolkit(context), start)]);
}

async function saveSiteZip(context: ServiceContext, election: string): Promise<void> {
  const toolkit = createPageToolkit(context);
  const publication = await createPublication(context, election, false);
  const engine = await context.host.engine;
  const replies = await precomputeReplies(engine, toolkit, publication);
  const pictures = await renderStaticPictures(engine, toolkit, { ...publication, replies }, [
    publication.front,
  ]);
  const site = createSiteFiles({ ...publication, pictures, replies, archive: [] }, toolkit);
  const entries = await Promise.all(
    [...site].map(async ([path, read]) => [path, toBytes(await read())] as const),
  );
  saveFile(`${publication.front.info.id}-site.zip`, [
    new Uint8Array(zipSync(Object.fromEntries(entries), { level: 1 })),
  ]);
}

export function exportSite(
  { election, fragment, as_zip }: { election: string; fragment: string; as_zip: boolean },
  context: ServiceContext,
): Promise<void> {
  return as_zip ? saveSiteZip(context, election) : saveOfflineCopy(context, election, fragment);
}
