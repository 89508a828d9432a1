// Characters that the app's own fonts lack, such as Greek or Chinese, measured and drawn by the browser.

export interface FallbackFontProvider {
  /** In ems. */
  advance(bold: boolean, code: number): number;
  /** The coverage of each pixel, row by row, with the pen at (x, y). */
  paint(
    bold: boolean,
    code: number,
    em: number,
    x: number,
    y: number,
    width: number,
    height: number,
  ): Uint8Array;
}

export function createFallbackFontProvider(): FallbackFontProvider {
  const MEASURING_EM = 100;
  let context: CanvasRenderingContext2D | undefined;
  function prepareContext(bold: boolean, em: number, width = 1, height = 1): CanvasRenderingContext2D {
    context ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true })!;
    Object.assign(context.canvas, { width, height });
    context.font = `${bold ? 600 : 400} ${em}px system-ui, sans-serif`;
    return context;
  }
  return {
    advance: (bold, code) =>
      prepareContext(bold, MEASURING_EM).measureText(String.fromCharCode(code)).width / MEASURING_EM,
    paint(bold, code, em, x, y, width, height) {
      const page = prepareContext(bold, em, width, height);
      page.fillText(String.fromCharCode(code), x, y);
      const { data } = page.getImageData(0, 0, width, height);
      return Uint8Array.from({ length: width * height }, (_, i) => data[4 * i + 3] ?? 0);
    },
  };
}
