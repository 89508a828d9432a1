// The Data view's stored work, which several tabs may edit.

import { InputError } from "../engine/engine.ts";
import { listStoredElections } from "./elections.ts";
import { loadText, updateText } from "./storage.ts";

/** ImportState in src/ui/views/data/import_controller.hpp. */
export type ImportState = Record<string, unknown>;

const IMPORT_STATE_FORMAT = 1;

interface StoredImportState {
  work?: ImportState;
  /** Changes with each write, so that a tab can tell whether another has written. Empty if nothing is stored. */
  revision: string;
}

function parseImportState(text: string | undefined): StoredImportState {
  if (text === undefined) return { revision: "" };
  const {
    format = IMPORT_STATE_FORMAT,
    work,
    revision = "0",
  } = JSON.parse(text) as Partial<StoredImportState> & { format?: number };
  if (format > IMPORT_STATE_FORMAT)
    throw new InputError("A newer version of Hustings stored your work here. Reload the page to update.");
  return { work, revision };
}

export async function loadImportState({ id }: { id: string }): Promise<StoredImportState> {
  const { work, revision } = parseImportState(await loadText(`work/${id}`));
  // Version 0.1 stored no recipe. Applying the work again stores one.
  return { work: work?.base && revision === "0" ? { ...work, applied: false } : work, revision };
}

const isEqual = (first: unknown, second: unknown): boolean =>
  JSON.stringify(first) === JSON.stringify(second);
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
/** A stored table is identified by its key, and any other item by its value. */
const getItemId = (item: unknown): string =>
  isObject(item) && item.key ? String(item.key) : JSON.stringify(item);

function mergeLists(base: unknown[], ours: unknown[], theirs: unknown[]): unknown[] {
  const [baseItems, ourItems, theirItems] = [base, ours, theirs].map(
    (list) => new Map(list.map((item) => [getItemId(item), item])),
  );
  return [...new Set([...theirs, ...ours].map(getItemId))].flatMap((id) => {
    const [baseItem, ourItem, theirItem] = [baseItems?.get(id), ourItems?.get(id), theirItems?.get(id)];
    if (ourItem !== undefined && theirItem !== undefined) return [mergeValues(baseItem, ourItem, theirItem)];
    return baseItem === undefined ? [ourItem ?? theirItem] : [];
  });
}

/** A three-way merge. Lists keep both sides' additions and removals; where both changed one value, `ours` wins. */
export function mergeValues(base: unknown, ours: unknown, theirs: unknown): unknown {
  if (isEqual(base, theirs) || isEqual(ours, theirs)) return ours;
  if (isEqual(base, ours)) return theirs;
  if (Array.isArray(ours) && Array.isArray(theirs))
    return mergeLists(Array.isArray(base) ? base : [], ours, theirs);
  if (!isObject(ours) || !isObject(theirs)) return ours;
  const keys = new Set([...Object.keys(ours), ...Object.keys(theirs)]);
  return Object.fromEntries(
    [...keys].map((key) => [
      key,
      mergeValues(isObject(base) ? base[key] : undefined, ours[key], theirs[key]),
    ]),
  );
}

export interface SaveImportStateArgs {
  id: string;
  /** The state that this tab last loaded or saved, and the revision that it saw then. */
  previous: ImportState;
  revision: string;
  work: ImportState;
  /** The state with no work in it, which is stored as no key. */
  empty: ImportState;
}

export interface SavedImportState {
  revision: string;
  /** Present if another tab had written since `previous`. */
  merged?: ImportState;
  storageError?: string;
}

/** Saves `work`, merged with what another tab has saved since `previous`. */
export async function saveImportState({
  id,
  previous,
  revision,
  work,
  empty,
}: SaveImportStateArgs): Promise<SavedImportState> {
  const saved: SavedImportState = { revision };
  await updateText(`work/${id}`, (text) => {
    const stored = parseImportState(text);
    if (stored.revision !== revision)
      saved.merged = mergeValues(previous, work, stored.work ?? empty) as ImportState;
    const state = saved.merged ?? work;
    saved.revision = isEqual({ ...state, applied: empty.applied }, empty)
      ? ""
      : crypto.getRandomValues(new Uint32Array(2)).join("-");
    return saved.revision
      ? JSON.stringify({ format: IMPORT_STATE_FORMAT, revision: saved.revision, work: state })
      : undefined;
  }).catch((error: Error) => (saved.storageError = error.message));
  return saved;
}

/** Takes a lock that lasts as long as the page. Where there are no locks, tabs share the work and merge it. */
function acquirePageLock(name: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    navigator.locks
      .request(name, { ifAvailable: true }, (lock) => {
        resolve(lock !== null);
        return lock && new Promise(() => undefined);
      })
      .catch(reject);
  }).catch(() => true) as Promise<boolean>;
}

/** The first id for a new election that is neither stored nor in use in a tab. Unfinished work under it resumes. */
export async function reserveElectionId(): Promise<{ text: string }> {
  const stored = new Set((await listStoredElections()).map(({ id }) => id));
  for (let number = 1; ; number++) {
    const id = `own-${number}`;
    if (!stored.has(id) && (await acquirePageLock(`hustings work/${id}`))) return { text: id };
  }
}
