// A user's election as data that can travel. One that adds to a site's election is a recipe: the draft request
// that makes it, which also applies to the site's later editions. Any other is its packed file.

import { type Args, InputError, type Reply, sendRequest } from "../engine/engine.ts";
import type { Host } from "../site/host.ts";
import { getElectionFileName } from "../site/manifest.ts";
import { loadPackedElection, LOCAL_DATA_PREFIX, SHARED_PREFIX } from "./elections.ts";
import { decodeLinkValue, encodeLinkValue } from "./link-codec.ts";
import { loadText, storeText } from "./storage.ts";

type Draft = Args<"draft">;

interface StoredRecipe {
  /** Identifies the version of `draft.base` that the stored election was made from. */
  edition: string | undefined;
  draft: Draft;
}

interface LinkedElection {
  draft?: Draft;
  packed?: string;
}

const BASE_KEY = "draft base";
const MAX_HEADING_ROW = 20;

/** The id of the election that the engine holds under BASE_KEY. */
let openBase = "";
/** The latest draft that packed an election, by the election's id. */
const packedDrafts = new Map<string, { draft: Draft; reply: Reply<"draft"> }>();

const getEdition = (host: Host, { base = "" }: Draft): string | undefined =>
  host.manifest.files[getElectionFileName(base, false)];

/** Sends a draft whose `base` is an election's id. With `id`, remembers it for createLinkData(). */
export async function runDraft(host: Host, draft: Draft, id?: string): Promise<Reply<"draft">> {
  const engine = await host.engine;
  if (draft.base && draft.base !== openBase) {
    const packed = await loadPackedElection(host, draft.base);
    await sendRequest(engine, "open", { election: BASE_KEY, packed });
    openBase = draft.base;
    // Work that adds to a link's election must outlast the link.
    if (openBase.startsWith(SHARED_PREFIX))
      await storeText(`election/${openBase}`, packed).catch(() => undefined);
  }
  const { value } = await sendRequest(engine, "draft", { ...draft, base: draft.base && BASE_KEY });
  if (id !== undefined && value.packed)
    packedDrafts.set(id, { draft: { ...draft, save: false }, reply: value });
  return value;
}

/** Empties each column that was not read, since it may hold private notes. */
function blankUnusedColumns(text: string, unusedHeadings: string[]): string | undefined {
  const rows = text.split("\n").map((line) => line.split("\t"));
  for (const heading of unusedHeadings) {
    const isHeading = (cell: string): boolean => heading !== "" && cell.trim() === heading;
    const top = rows.slice(0, MAX_HEADING_ROW).findIndex((cells) => cells.some(isHeading));
    if (top < 0) return undefined;
    const column = rows[top]?.findIndex(isHeading) ?? 0;
    for (const cells of rows.slice(top + 1)) if (column < cells.length) cells[column] = "";
  }
  return rows.map((cells) => cells.join("\t")).join("\n");
}

/** `draft` with only the data that reaches the election, or undefined if the rest cannot be removed. */
async function redactDraft(host: Host, draft: Draft, reply: Reply<"draft">): Promise<Draft | undefined> {
  const tables: Draft["tables"] = [];
  for (const [index, table] of (draft.tables ?? []).entries()) {
    const unused = (reply.tables[index]?.columns ?? []).filter(
      ({ meaning, heading, cells }) => !meaning && (heading || cells.some(Boolean)),
    );
    const text = blankUnusedColumns(
      table.file?.text ?? "",
      unused.map(({ heading }) => heading),
    );
    if (text === undefined || Object.keys(table.file?.read?.where ?? {}).length > 0) return undefined;
    tables.push({ ...table, file: { ...table.file, text } });
  }
  const redacted = { ...draft, tables };
  const isUnchanged = tables.every(({ file }, index) => file?.text === draft.tables?.[index]?.file?.text);
  return isUnchanged || (await runDraft(host, redacted)).packed === reply.packed ? redacted : undefined;
}

/** Stores the recipe of the election `id`, if it has one, and returns the value of its links' `data` key. */
export async function createLinkData(
  host: Host,
  id: string,
  packed: string,
  previousData = "",
): Promise<string> {
  const { draft, reply } = packedDrafts.get(id) ?? {};
  let data: string | undefined;
  if (draft && reply?.packed === packed && host.elections.some((election) => election.id === draft.base)) {
    const recipe: StoredRecipe = { edition: getEdition(host, draft), draft };
    await storeText(`recipe/${id}`, JSON.stringify(recipe)).catch(() => undefined);
    const redacted = await redactDraft(host, draft, reply);
    data = redacted && encodeLinkValue({ draft: redacted });
  }
  data ??= encodeLinkValue({ packed });
  if (data !== undefined) return data;
  return previousData.startsWith(LOCAL_DATA_PREFIX)
    ? previousData
    : LOCAL_DATA_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

async function packRecipe(host: Host, draft: Draft): Promise<string> {
  const { ok, packed, problems } = await runDraft(host, { ...draft, pack: true, save: false });
  if (!ok)
    throw new InputError(`The added data does not fit this edition of the election. ${problems[0]?.text}`);
  return packed;
}

export async function decodeLinkedElection(host: Host, data: string): Promise<string> {
  const { draft, packed = "" } = await decodeLinkValue<LinkedElection>(data);
  return draft ? packRecipe(host, draft) : packed;
}

/** The stored election, remade on the site's current edition if that has changed and still accepts its data. */
export async function rebaseStoredElection(host: Host, id: string, stored: string): Promise<string> {
  const recipe = JSON.parse((await loadText(`recipe/${id}`)) ?? "null") as StoredRecipe | null;
  const edition = recipe ? getEdition(host, recipe.draft) : undefined;
  if (!recipe || (edition !== undefined && edition === recipe.edition)) return stored;
  try {
    const packed = await packRecipe(host, recipe.draft);
    await storeText(`election/${id}`, packed);
    await storeText(`recipe/${id}`, JSON.stringify({ ...recipe, edition }));
    return packed;
  } catch {
    return stored; // the page may be offline; the Data view lists any faults
  }
}
