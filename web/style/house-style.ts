// A publisher's house style: reading and validating its file. docs/embedding.md describes each field.

import { InputError } from "../engine/engine.ts";
import { decodeDataUrl, encodeDataUrl } from "../site/base64.ts";

export interface Palette {
  background: string;
  text: string;
  accent: string;
}

export const FONT_FACES = ["text", "bold", "display"] as const;
export type FontFaceName = (typeof FONT_FACES)[number];

/** A validated style, in which every logo and font is a data URL. It is itself a valid style file. */
export interface HouseStyle {
  format: 1;
  name: string;
  byline?: string;
  source?: string;
  method?: string;
  logo?: string;
  logo_dark?: string;
  fonts?: Partial<Record<FontFaceName, string>>;
  colours?: { light?: Palette; dark?: Palette };
}

/** Reads a file that the style names, relative to the style file. */
export type StyleFileReader = (path: string) => Promise<Uint8Array>;

const MAX_TEXT_LENGTH = 200;
const MAX_LOGO_BYTES = 100_000;
const MAX_FONT_BYTES = 2_000_000;
/** WCAG 2.2, criteria 1.4.3 and 1.4.11. */
const MIN_TEXT_CONTRAST = 4.5;
const MIN_ACCENT_CONTRAST = 3;

function computeLuminance(colour: string): number {
  return [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const level = parseInt(colour.slice(1 + 2 * index, 3 + 2 * index), 16) / 255;
    return sum + weight * (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
  }, 0);
}

/** WCAG's ratio of two "#rrggbb" colours, from 1 to 21. */
export function computeContrast(first: string, second: string): number {
  const ratio = (computeLuminance(first) + 0.05) / (computeLuminance(second) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

function parseObject(value: unknown, field: string, keys: readonly string[]): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new InputError(`${field} must be an object.`);
  const unknownKey = Object.keys(value).find((key) => !keys.includes(key));
  if (unknownKey !== undefined)
    throw new InputError(`${field} has the unknown field "${unknownKey}"; expected ${keys.join(", ")}.`);
  return value as Record<string, unknown>;
}

/** Undefined for an absent or blank field. */
function parseText(value: unknown, field: string, maxLength = MAX_TEXT_LENGTH): string | undefined {
  if (value === undefined) return undefined;
  if (typeof value !== "string") throw new InputError(`${field} must be text.`);
  if (value.length > maxLength)
    throw new InputError(`${field} has ${value.length} characters; expected at most ${maxLength}.`);
  return value.trim() || undefined;
}

function parseMethodUrl(value: unknown): string | undefined {
  const text = parseText(value, "method", 2000);
  if (text === undefined || /^https?:\/\/[^\s/]\S*$/i.test(text)) return text;
  throw new InputError(`method is "${text}"; expected an http or https URL.`);
}

function parsePalette(value: unknown, scheme: "light" | "dark"): Palette | undefined {
  if (value === undefined) return undefined;
  const field = `colours.${scheme}`;
  const fields = parseObject(value, field, ["background", "text", "accent"]);
  if (Object.values(fields).every((colour) => colour === "")) return undefined;
  const parseColour = (key: string, fallback = ""): string => {
    const text = parseText(fields[key], `${field}.${key}`) ?? fallback;
    const colour = text.toLowerCase().replace(/^#(\w)(\w)(\w)$/, "#$1$1$2$2$3$3");
    if (/^#[\da-f]{6}$/.test(colour)) return colour;
    throw new InputError(`${field}.${key} is "${text}"; expected a colour such as #1a2b3c.`);
  };
  const [background, text] = [parseColour("background"), parseColour("text")];
  const palette = { background, text, accent: parseColour("accent", text) };
  for (const [key, minimum] of [
    ["text", MIN_TEXT_CONTRAST],
    ["accent", MIN_ACCENT_CONTRAST],
  ] as const) {
    const contrast = computeContrast(palette[key], background);
    if (contrast < minimum) {
      throw new InputError(
        `${field}.${key} (${palette[key]}) has a contrast of ${(Math.floor(10 * contrast) / 10).toFixed(1)} on ${background}; expected at least ${minimum}.`,
      );
    }
  }
  if (computeLuminance(background) > computeLuminance(text) !== (scheme === "light"))
    throw new InputError(`${field}.background must be ${scheme}er than its text.`);
  return palette;
}

const isPng = (bytes: Uint8Array): boolean => bytes.length > 24 && bytes[0] === 0x89 && bytes[1] === 0x50;
const viewBytes = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Width over height of a PNG or SVG image, or NaN if it is neither. */
export function getImageAspect(bytes: Uint8Array): number {
  if (isPng(bytes)) return viewBytes(bytes).getUint32(16) / viewBytes(bytes).getUint32(20);
  const root = /<svg\b[^>]*\bxmlns\b[^>]*>/.exec(new TextDecoder().decode(bytes))?.[0] ?? "";
  const getAttribute = (name: string): string => new RegExp(`\\s${name}=["']([^"']*)`).exec(root)?.[1] ?? "";
  const [, , width = getAttribute("width"), height = getAttribute("height")] = getAttribute("viewBox")
    .trim()
    .split(/[\s,]+/);
  return parseFloat(width) / parseFloat(height);
}

/** Whether `bytes` is an uncompressed TrueType or OpenType font with every table that drawing needs. */
function isUsableFont(bytes: Uint8Array): boolean {
  const readTag = (offset: number): string => String.fromCharCode(...bytes.subarray(offset, offset + 4));
  if (bytes.length < 12 || !["\0\x01\0\0", "OTTO", "true"].includes(readTag(0))) return false;
  const view = viewBytes(bytes);
  const tags = new Set<string>();
  for (let index = 0; index < view.getUint16(4); index++) {
    const offset = 12 + 16 * index;
    if (offset + 16 > bytes.length || view.getUint32(offset + 8) + view.getUint32(offset + 12) > bytes.length)
      return false;
    tags.add(readTag(offset));
  }
  return (
    ["cmap", "head", "hhea", "hmtx"].every((tag) => tags.has(tag)) && (tags.has("glyf") || tags.has("CFF "))
  );
}

async function readResource(
  value: unknown,
  field: string,
  maxBytes: number,
  readFile: StyleFileReader,
): Promise<Uint8Array | undefined> {
  const reference = parseText(value, field, Infinity);
  if (reference === undefined) return undefined;
  if (/^https?:/i.test(reference))
    throw new InputError(`${field} is a URL; expected a file, since a site loads nothing from other hosts.`);
  const bytes = /^data:[\w/+.-]*;base64,[\w+/]*=*$/.test(reference)
    ? decodeDataUrl(reference)
    : await readFile(reference);
  if (bytes.length > maxBytes)
    throw new InputError(
      `${field} has ${Math.ceil(bytes.length / 1000)} KB; expected at most ${maxBytes / 1000} KB.`,
    );
  return bytes;
}

async function readLogo(
  value: unknown,
  field: string,
  readFile: StyleFileReader,
): Promise<string | undefined> {
  const bytes = await readResource(value, field, MAX_LOGO_BYTES, readFile);
  if (!bytes) return undefined;
  const aspect = getImageAspect(bytes);
  if (!(aspect > 0 && aspect < Infinity))
    throw new InputError(`${field} must be a PNG image, or an SVG image with a viewBox.`);
  return encodeDataUrl(isPng(bytes) ? "image/png" : "image/svg+xml", bytes);
}

async function readFonts(value: unknown, readFile: StyleFileReader): Promise<HouseStyle["fonts"]> {
  if (value === undefined) return undefined;
  const fields = parseObject(value, "fonts", FONT_FACES);
  const fonts: HouseStyle["fonts"] = {};
  for (const face of FONT_FACES) {
    const bytes = await readResource(fields[face], `fonts.${face}`, MAX_FONT_BYTES, readFile);
    if (bytes && !isUsableFont(bytes))
      throw new InputError(`fonts.${face} must be a whole .ttf or .otf font. Convert a WOFF font first.`);
    if (bytes) fonts[face] = encodeDataUrl("font/ttf", bytes);
  }
  return fonts;
}

/** Validates the parsed JSON of a style file, and inlines the files that it names. */
export async function parseHouseStyle(json: unknown, readFile: StyleFileReader): Promise<HouseStyle> {
  const keys = ["format", "name", "byline", "source", "method", "logo", "logo_dark", "fonts", "colours"];
  const fields = parseObject(json, "The style", keys);
  if ((fields.format ?? 1) !== 1)
    throw new InputError(
      `format is ${JSON.stringify(fields.format)}; this version of Hustings reads format 1.`,
    );
  const name = parseText(fields.name, "name", 60);
  if (name === undefined) throw new InputError("name is required.");
  const colours = parseObject(fields.colours ?? {}, "colours", ["light", "dark"]);
  return {
    format: 1,
    name,
    byline: parseText(fields.byline, "byline"),
    source: parseText(fields.source, "source"),
    method: parseMethodUrl(fields.method),
    logo: await readLogo(fields.logo, "logo", readFile),
    logo_dark: await readLogo(fields.logo_dark, "logo_dark", readFile),
    fonts: await readFonts(fields.fonts, readFile),
    colours: { light: parsePalette(colours.light, "light"), dark: parsePalette(colours.dark, "dark") },
  };
}

/** As parseHouseStyle, for the text of a file. Errors start with `fileName`. */
export async function parseStyleFile(
  fileName: string,
  text: string,
  readFile: StyleFileReader,
): Promise<HouseStyle> {
  try {
    return await parseHouseStyle(JSON.parse(text), readFile);
  } catch (error) {
    if (!(error instanceof InputError || error instanceof SyntaxError)) throw error;
    throw new InputError(`${fileName}: ${error.message}`, { cause: error });
  }
}
