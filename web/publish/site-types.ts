// What a site is made from. The same code makes one under Node and in a page.

import type { UiFactory } from "../app/ui-module.ts";
import type { ElectionEntry } from "../site/host.ts";
import type { HouseStyle } from "../style/house-style.ts";
import type { FrontPage } from "./front-page.ts";
import { HASHED_DIRECTORY } from "./headers.ts";

export type FileContent = string | Uint8Array;

/** Each file by its path, in an order that puts a page after the files that it needs. Content is made on demand. */
export type Site = Map<string, () => FileContent | Promise<FileContent>>;

/** A file whose path contains a hash of its content. */
export interface Asset {
  name: string;
  path: string;
  read: () => FileContent | Promise<FileContent>;
}

/** The built app, and the functions that differ between platforms. */
export interface SiteToolkit {
  /** Every asset that does not depend on the publication. */
  assets: Asset[];
  /** The names of those that the app needs before it can draw. */
  appFiles: string[];
  /** SHA-256. */
  hashContent(content: FileContent): Uint8Array;
  /** Returns `content` in gzip and then base64. */
  compressToBase64(content: FileContent): Promise<string>;
  /** A PNG that is `width` pixels wide, with any text in `font`. */
  rasteriseSvg(svg: string, width: number, font?: Uint8Array): Promise<Uint8Array>;
  loadUiFactory(): Promise<UiFactory>;
}

export interface SiteElection extends ElectionEntry {
  full: string;
  lean: string;
}

/** What an embed shows where scripts are forbidden. */
export interface StaticPicture {
  election: string;
  title: string;
  svg: string;
  /** Text above the picture. */
  introduction?: { headline: string; standfirst: string };
  /** The URL fragments that it stands for. */
  fragments: string[];
}

/** An entry of archive/index.json. */
export interface ArchivedEdition {
  id: string;
  election: string;
  /** The day of publication, in UTC. */
  published: string;
  as_of: string;
  headline: string;
}

export interface Publication {
  /** The first is the front page's. */
  elections: SiteElection[];
  front: FrontPage;
  /** Where the site will be, ending in a slash. Social networks and oEmbed need whole addresses. */
  url?: string;
  style?: HouseStyle;
  /** From precomputeReplies(). Without them, a first view waits for the engine. */
  replies?: string;
  pictures?: StaticPicture[];
  lookup?: { index: string; shards: Map<string, string> };
  /** The earlier editions, oldest first. Without it the site has no archive. */
  archive?: ArchivedEdition[];
}

export function formatShortHash(toolkit: Pick<SiteToolkit, "hashContent">, content: FileContent): string {
  return Array.from(toolkit.hashContent(content).subarray(0, 6), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

export function createAsset(
  toolkit: Pick<SiteToolkit, "hashContent">,
  name: string,
  content: FileContent,
): Asset {
  const fileName = name
    .replace(/[^\w.-]/g, "_")
    .replace(/(\.\w+)$/, `-${formatShortHash(toolkit, content)}$1`);
  return { name, path: HASHED_DIRECTORY + fileName, read: () => content };
}

export function toBytes(content: FileContent): Uint8Array<ArrayBuffer> {
  return typeof content === "string"
    ? new TextEncoder().encode(content)
    : (content as Uint8Array<ArrayBuffer>);
}

export async function readAssetBytes(assets: Asset[], name: string): Promise<Uint8Array<ArrayBuffer>> {
  const asset = assets.find((candidate) => candidate.name === name);
  if (!asset) throw new Error(`The app has no asset called ${name}.`);
  return toBytes(await asset.read());
}

export async function readAssetText(assets: Asset[], name: string): Promise<string> {
  return new TextDecoder().decode(await readAssetBytes(assets, name));
}
