import type { PageManifest } from "../site/manifest.ts";
import type { Typeface } from "./ui-module.ts";

/** In the order of Face in src/ui/draw/typeface.hpp. */
const FACE_WEIGHTS = Object.entries({ text: 400, bold: 600, display: 700 });

/** `styleFonts` names the asset of each face that a house style replaces. The interface measures those itself. */
export function loadTypefaces(
  readAsset: (name: string) => Promise<Uint8Array<ArrayBuffer>>,
  styleFonts: PageManifest["fonts"] = {},
): Promise<(Typeface & { weight: number })[]> {
  const fonts = new Map([...new Set(Object.values(styleFonts))].map((name) => [name, readAsset(name)]));
  return Promise.all(
    FACE_WEIGHTS.map(async ([face, weight]) => {
      const styleFont = fonts.get(styleFonts[face] ?? "");
      const [font, metrics] = await Promise.all(
        styleFont
          ? [styleFont, Promise.resolve(new Uint8Array())]
          : [readAsset(`${face}.ttf`), readAsset(`${face}.metrics`)],
      );
      return { font, metrics, weight };
    }),
  );
}
