// Subsets Inter to the characters that the app draws, and measures them for src/ui/draw/typeface.cpp.
// Usage: node scripts/assets.ts [DIRECTORY]

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import * as harfbuzz from "harfbuzzjs";

const require = createRequire(import.meta.url);
const subsetFont = require("subset-font") as (font: Buffer, text: string, options: object) => Promise<Buffer>;

const FACES = {
  text: "web/Inter-Regular",
  bold: "web/Inter-SemiBold",
  display: "display/InterDisplay-Bold",
};

function makeCharacterRange(first: number, last: number): string {
  return String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, i) => first + i));
}

const ASCII = makeCharacterRange(0x20, 0x7e);
const LATIN = ASCII + makeCharacterRange(0xa0, 0x17e) + "ȘșȚțẀẁẂẃẄẅỲỳʻ‐‑–—‘’‚“”„‹›\u202f•…−€←↑→↓≈≤≥∞φ✓";
/** Inter's tabular digits, which it also gives private-use code points so that no shaping is needed. */
const TABULAR_CANDIDATES = makeCharacterRange(0xe071, 0xe080);

function openFont(font: Buffer): harfbuzz.Font {
  return new harfbuzz.Font(new harfbuzz.Face(new harfbuzz.Blob(font)));
}

function shapeText(font: harfbuzz.Font, text: string, features: string[] = []): harfbuzz.Buffer {
  const buffer = new harfbuzz.Buffer();
  buffer.addText(text);
  buffer.guessSegmentProperties();
  harfbuzz.shape(
    font,
    buffer,
    features.map((tag) => new harfbuzz.Feature(tag)),
  );
  return buffer;
}

const getCodePoint = (letter: string): number => letter.codePointAt(0) ?? 0;

function findTabularDigits(font: harfbuzz.Font): string[] {
  return shapeText(font, "0123456789", ["tnum"])
    .getGlyphInfos()
    .map(({ codepoint: glyph }, digit) => {
      const found = [...TABULAR_CANDIDATES].find(
        (letter) => font.nominalGlyph(getCodePoint(letter)) === glyph,
      );
      if (found === undefined) throw new Error(`Inter has no code point for a tabular ${digit}`);
      return found;
    });
}

/** 16-bit numbers: the tabular digits' code points, each ASCII pair's kerning, then code points with advances. */
function measureFont(font: harfbuzz.Font, letters: string, digits: string[]): Int16Array {
  const advance = (letter: string): number =>
    font.glyphHAdvance(font.nominalGlyph(getCodePoint(letter)) ?? 0);
  const kerning = [...ASCII].flatMap((first) => {
    const positions = shapeText(
      font,
      "a" + [...ASCII].map((second) => first + second).join(""),
    ).getGlyphPositions();
    return [...ASCII].map((_, i) => (positions[1 + 2 * i]?.xAdvance ?? 0) - advance(first));
  });
  const present = [...letters].filter((letter) => font.nominalGlyph(getCodePoint(letter)) !== undefined);
  return Int16Array.from([
    ...digits.map(getCodePoint),
    ...kerning.map((units) => 8 * Math.round(units / 8)),
    ...present.flatMap((letter) => [getCodePoint(letter), advance(letter)]),
  ]);
}

const directory = process.argv[2] ?? join(import.meta.dirname, "../build/assets");
await mkdir(directory, { recursive: true });
for (const [name, file] of Object.entries(FACES)) {
  const subset = (font: Buffer, text: string, keepFeatures: string[]): Promise<Buffer> =>
    subsetFont(font, text, { targetFormat: "truetype", noHinting: true, keepFeatures, dropTables: ["STAT"] });
  const whole = await readFile(require.resolve(`inter-ui/${file}.woff2`));
  const shaped = await subset(whole, LATIN + TABULAR_CANDIDATES, ["kern", "tnum"]);
  const font = openFont(shaped);
  const digits = findTabularDigits(font);
  const letters = LATIN + digits.join("");
  await writeFile(join(directory, `${name}.ttf`), await subset(shaped, letters, []));
  await writeFile(join(directory, `${name}.metrics`), measureFont(font, letters, digits));
}
