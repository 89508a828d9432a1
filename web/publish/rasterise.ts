import { readFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { getPackagePath } from "../engine/paths.ts";

let loading: Promise<void> | undefined;

/** An SVG as a PNG that is `width` pixels wide, with any text in `font`. */
export async function rasteriseSvg(svg: string, width: number, font?: Uint8Array): Promise<Uint8Array> {
  await (loading ??= initWasm(readFileSync(getPackagePath("dist/site/resvg.wasm"))));
  const fontBuffers = font ? [font] : [];
  return new Resvg(svg, { fitTo: { mode: "width", value: width }, font: { fontBuffers } }).render().asPng();
}
