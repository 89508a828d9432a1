import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Engine, InputError } from "../../engine/engine.ts";
import { readUserFile } from "../../files/disk.ts";
import { DirectoryTransaction } from "../../output/atomic-write.ts";
import { buildSeatLookup, type SeatLookup } from "../../publish/lookup-shards.ts";
import { parseEmbedFragments, renderStaticPictures } from "../../publish/pictures.ts";
import { precomputeReplies } from "../../publish/precompute.ts";
import { renderSingleFile } from "../../publish/site-files.ts";
import type { Publication, Site } from "../../publish/site-types.ts";
import { createNodeToolkit, makeSite } from "../../publish/site.ts";
import { readArchivedEditions, writeSite } from "../../publish/write-site.ts";
import { SINGLE_FILE } from "../../site/manifest.ts";
import type { Command, Invocation } from "../command.ts";
import { localeOptions } from "../locale.ts";
import { startCommandEngine, threadsOption } from "../election.ts";
import { enforceStrictMode, printResult, printWarnings, strictOption } from "../output.ts";
import { showProgress } from "../progress.ts";
import { buildPublication } from "../publication.ts";
import { readStyleOption, styleOption } from "../style.ts";

const STEP_COUNT = 3;

async function readLookupOption(
  invocation: Invocation,
  engine: Engine,
  election: string,
): Promise<SeatLookup | undefined> {
  const path = invocation.getText("lookup");
  if (path === undefined) return undefined;
  if (invocation.hasOption("single-file"))
    throw new InputError("--lookup needs a site, so it cannot be used with --single-file.");
  const lookup = await buildSeatLookup(engine, election, await readUserFile(path));
  printWarnings(lookup.warnings);
  return lookup;
}

function readPicturesOption(invocation: Invocation): string[] {
  const path = invocation.getText("pictures");
  if (path === undefined) return [];
  if (invocation.hasOption("single-file"))
    throw new InputError("--pictures needs a site, so it cannot be used with --single-file.");
  return parseEmbedFragments(path, readFileSync(path, "utf8"));
}

function parseSiteUrl(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new InputError(
      `--url must be a whole address such as https://example.org/forecast/, not "${text}".`,
    );
  }
  const { origin, pathname } = new URL(text);
  return origin + pathname.replace(/(\/|\/index\.html)?$/, "/");
}

export const command: Command = {
  operands: "ELECTION [ELECTION...]",
  options: {
    out: { value: "DIR", help: "the directory to write (required)" },
    "single-file": { help: "write only index.html, which holds everything and opens from disk" },
    url: { value: "URL", help: "where the site will be, for link previews and oEmbed" },
    unlicensed: { help: "include whole the rival forecasts and odds that state no licence" },
    lookup: { value: "FILE", help: "a table of postcodes or places and their seats, for finding a seat" },
    pictures: {
      value: "FILE",
      help: "snippets or URLs of more embeds to draw for frames that forbid scripts",
    },
    ...styleOption,
    ...localeOptions,
    ...strictOption,
    ...threadsOption,
  },
  async run(invocation) {
    const out = invocation.getText("out");
    if (!out) throw new InputError("publish needs --out DIR.");
    const url = parseSiteUrl(invocation.getText("url"));
    const single = invocation.hasOption("single-file");
    const style = await readStyleOption(invocation);
    const extraFragments = readPicturesOption(invocation);
    const toolkit = createNodeToolkit();
    const engine = await startCommandEngine(invocation);
    showProgress(0, STEP_COUNT, "forecasting");
    const { withheld, frontPages, ...elections } = await buildPublication(
      engine,
      invocation.operands,
      invocation.hasOption("unlicensed"),
    );
    const lookup = await readLookupOption(invocation, engine, elections.front.info.election);
    enforceStrictMode(invocation);
    const publication: Publication = { ...elections, url, style, lookup };
    // It is compressed on the thread pool while the charts are drawn. writeSite reports any failure.
    const singleFile = renderSingleFile(publication, toolkit);
    singleFile.catch(() => undefined);
    showProgress(1, STEP_COUNT, "drawing charts");
    if (!single) publication.replies = await precomputeReplies(engine, toolkit, publication);
    const pictures = single
      ? []
      : await renderStaticPictures(engine, toolkit, publication, frontPages, extraFragments);

    showProgress(2, STEP_COUNT, "writing files");
    using transaction = await DirectoryTransaction.begin(out);
    const site: Site = single
      ? new Map([["index.html", () => singleFile]])
      : makeSite({ ...publication, pictures, archive: readArchivedEditions(out) }, toolkit).set(
          SINGLE_FILE,
          () => singleFile,
        );
    const { files, kept } = await writeSite(transaction, site, withheld);
    showProgress(STEP_COUNT, STEP_COUNT, "");

    const megabytes = (Object.values(files).reduce((sum, size) => sum + size) / 1e6).toFixed(1);
    const lines = [
      `Wrote ${join(out, "index.html")}${single ? "" : ` and ${Object.keys(files).length - 1} other files`} (${megabytes} MB).`,
    ];
    if (withheld.length > 0)
      lines.push(`These state no licence, so only their scores went in: ${withheld.join(", ")}.`);
    if (kept.length > 0) lines.push(`Kept your own version of ${kept.join(", ")}.`);
    if (!single && !url) lines.push("Link previews and oEmbed need the site's address: give it with --url.");
    if (!single) lines.push(`To look at it: hustings serve ${out}`);
    printResult(invocation, { out, files, withheld, kept }, lines.join("\n"));
  },
};
