// Where the app's elections come from: the site, this browser's storage, or the `data` key of a link.
// The id of a stored election means nothing in another browser, so each outgoing fragment gets its data.

import { OPEN_REPLY_KEY, type PrecomputedReplies } from "../engine/deferred.ts";
import { formatRequest, InputError } from "../engine/engine.ts";
import { getLanguage } from "../i18n/translate.ts";
import type { Host } from "../site/host.ts";
import { loadText, storeText, updateText } from "./storage.ts";

/** ElectionListing in src/ui/app/page.hpp. */
export interface ElectionListing {
  id: string;
  name: string;
  kept?: boolean;
}

/** kSharedElectionPrefix in src/ui/app/page.hpp. */
export const SHARED_PREFIX = "shared-";
/** Starts the `data` of an election that is too large for a link. The rest identifies it in its own browser. */
export const LOCAL_DATA_PREFIX = "local.";
const LISTING_KEY = "elections";

/** The value of the `data` key, by election id. */
const linkData = new Map<string, string>();
/** The engine's response to the latest opening of each election. */
const openResponses = new Map<string, { response: string; isFull: boolean }>();
let unusedReplies: PrecomputedReplies | undefined;
let pendingStore: Promise<unknown> = Promise.resolve();

const importUserData = () => import("./user-data.ts");

const parseListings = (text = "[]"): ElectionListing[] => JSON.parse(text) as ElectionListing[];

export async function listStoredElections(): Promise<ElectionListing[]> {
  return parseListings(await loadText(LISTING_KEY));
}

/** The site's elections and then the reader's own. */
export async function listElections(host: Host): Promise<ElectionListing[]> {
  const language = getLanguage((await host.translation).tag);
  const builtIn = host.elections.map(({ id, name, names }) => ({ id, name: names?.[language] ?? name }));
  const stored = (await listStoredElections()).filter(({ id }) => !builtIn.some((other) => other.id === id));
  for (const { id } of stored) {
    const data = await loadText(`link/${id}`);
    if (data) linkData.set(id, data);
  }
  return [...builtIn, ...stored];
}

/** FNV-1a. */
function hashText(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

const ELECTION_PAIR = /(?<=^|&)election=([^&]*)/;

/** The pairs of `fragment` that only loading the page applies, each after "&". */
export function extractStartupKeys(fragment: string): string {
  return (`&${fragment}`.match(/&(style|locale)=[^&]*/g) ?? []).join("");
}

/** The fragment for the interface: without `data` or the startup keys, and naming a shared election unless `data` is this browser's own. */
export function importFragment(fragment: string): string {
  const parameters = new URLSearchParams(fragment);
  const data = parameters.get("data");
  const rest = fragment.replace(/(^|&)(data|style|locale)=[^&]*/g, "");
  if (data === null || linkData.get(parameters.get("election") ?? "") === data) return rest;
  const id = SHARED_PREFIX + hashText(data);
  linkData.set(id, data);
  return `${rest.replace(ELECTION_PAIR, "")}&election=${id}`;
}

/** The interface's fragment, with the data of its election if that is not one of the site's. */
export function exportFragment(fragment: string): string {
  return fragment.replace(ELECTION_PAIR, (pair, id: string) => {
    const data = linkData.get(decodeURIComponent(id));
    return data === undefined ? pair : `${pair}&data=${encodeURIComponent(data)}`;
  });
}

async function storeLinkData(host: Host, id: string, packed: string): Promise<void> {
  const data = await (await importUserData()).createLinkData(host, id, packed, linkData.get(id));
  linkData.set(id, data);
  await storeText(`link/${id}`, data).catch(() => undefined); // storing the election reports the failure
}

export async function loadPackedElection(host: Host, id: string, prefersLean = false): Promise<string> {
  await pendingStore;
  const stored = await loadText(`election/${id}`);
  if (stored !== undefined) {
    const packed = await (await importUserData()).rebaseStoredElection(host, id, stored);
    // Another tab may have changed it, and version 0.1 stored no link.
    const data = await loadText(`link/${id}`);
    if (data) linkData.set(id, data);
    else await storeLinkData(host, id, packed);
    return packed;
  }
  const data = linkData.get(id);
  if (data?.startsWith(LOCAL_DATA_PREFIX))
    throw new InputError("This forecast uses data that is only in the browser where the link was made.");
  if (data !== undefined) return (await importUserData()).decodeLinkedElection(host, data);
  return host.loadPackedElection(id, prefersLean);
}

/** Lets the page's first opening use `replies`, if it is of the site's default election. */
export function offerPrecomputedReplies(replies: PrecomputedReplies | undefined): void {
  unusedReplies = replies;
}

/** Opens an election in the engine under its id, and returns the engine's response. */
export async function openElection(host: Host, election: string, isFull: boolean): Promise<string> {
  const replies = election === host.defaultElection && !isFull ? unusedReplies : undefined;
  unusedReplies = undefined;
  const engine = await host.engine;
  const formatOpenRequest = (packed: string): string => formatRequest("open", { election, packed });
  if (replies)
    engine.usePrecomputedReplies(replies, () =>
      host.loadPackedElection(election, true).then(formatOpenRequest),
    );
  const response =
    replies?.[OPEN_REPLY_KEY] ??
    (await engine.sendJson(formatOpenRequest(await loadPackedElection(host, election, !isFull))));
  openResponses.set(election, { response, isFull });
  return response;
}

/** As openElection, but leaves an open election and its cached forecasts in place. */
export async function ensureElectionOpen(host: Host, election: string, isFull: boolean): Promise<string> {
  const opened = openResponses.get(election);
  return opened && (opened.isFull || !isFull) ? opened.response : openElection(host, election, isFull);
}

/** With an empty `packed`, removes the election. */
export function storeElection(host: Host, id: string, name: string, packed: string): Promise<void> {
  const storing = pendingStore.then(async () => {
    if (packed) await storeLinkData(host, id, packed);
    else linkData.delete(id);
    await Promise.all([
      storeText(`election/${id}`, packed || undefined),
      updateText(LISTING_KEY, (text) => {
        const others = parseListings(text).filter((listing) => listing.id !== id);
        return JSON.stringify(packed ? [...others, { id, name, kept: true }] : others);
      }),
      ...(packed ? [] : [storeText(`link/${id}`, undefined), storeText(`recipe/${id}`, undefined)]),
    ]);
  });
  pendingStore = storing.catch(() => undefined);
  return storing;
}
