// Keeps a canvas little taller than the screen over the part of the app that is in sight. The canvas scrolls
// with the page, so nothing lags, and is moved and redrawn only when its margin runs out. A frame cannot see
// its host's scrolling, so what is in sight is learned from an observed strip for each stretch of the height.

const STRIP_HEIGHT = 160;
/** Bounds the memory of the drawing buffer on devices whose own limit is higher. */
const MAX_CANVAS_PIXELS = 8192;

export interface CanvasWindow {
  width: number;
  window_top: number;
  window_height: number;
  ratio: number;
}

export interface Viewport {
  /** What to draw next. Its height is 0 while the app is out of sight. */
  getWindow(): CanvasWindow;
  /** Sizes and moves the canvas, just before that window is painted. */
  positionCanvas(window: CanvasWindow): void;
  setHeight(height: number): void;
}

/** The browser silently shrinks a drawing buffer whose width or height exceeds any of these limits. */
function getMaxCanvasSize(gl: WebGL2RenderingContext): number {
  const limits = [
    gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null,
    gl.getParameter(gl.MAX_RENDERBUFFER_SIZE) as number | null,
    ...((gl.getParameter(gl.MAX_VIEWPORT_DIMS) as Int32Array | null) ?? []),
  ];
  return Math.min(MAX_CANVAS_PIXELS, ...limits.filter((limit) => limit !== null)); // null if the context is lost
}

export function watchViewport(root: HTMLElement, gl: WebGL2RenderingContext, redraw: () => void): Viewport {
  const canvas = gl.canvas as HTMLCanvasElement;
  const maxCanvasSize = getMaxCanvasSize(gl);
  const strips = root.appendChild(Object.assign(document.createElement("div"), { className: "strips" }));
  const visibleStrips = new Set<number>();
  let height = 0;
  let covered = { first: 0, count: 0 };
  let printing = false;

  const observer = new IntersectionObserver((entries) => {
    const wasSeen = visibleStrips.size > 0;
    for (const { target, isIntersecting } of entries) {
      const index = Number((target as HTMLElement).dataset.index);
      if (isIntersecting) visibleStrips.add(index);
      else visibleStrips.delete(index);
    }
    if (visibleStrips.size === 0) return;
    const first = Math.max(0, Math.min(...visibleStrips) - 1);
    const end = Math.max(...visibleStrips) + 2;
    if (wasSeen && first >= covered.first && end <= covered.first + covered.count) return;
    const count = end - first + 2;
    // Resizing a canvas is slow, so it keeps its size through the small changes that scrolling brings.
    covered = {
      first: Math.max(0, first - 1),
      count: Math.abs(count - covered.count + 1) > 1 ? count : covered.count,
    };
    redraw();
  });

  let width = root.clientWidth;
  new ResizeObserver(() => {
    if (width !== root.clientWidth) redraw();
    width = root.clientWidth;
  }).observe(root);
  (function watchRatio(): void {
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => (redraw(), watchRatio()), { once: true });
  })();
  for (const name of ["beforeprint", "afterprint"]) {
    addEventListener(name, () => {
      printing = name === "beforeprint";
      redraw();
    });
  }

  return {
    getWindow() {
      const tall = printing ? height : visibleStrips.size > 0 ? covered.count * STRIP_HEIGHT : 0;
      const across = root.clientWidth;
      const ratio = Math.min(devicePixelRatio, maxCanvasSize / Math.max(tall, across));
      const top = printing ? 0 : Math.round(covered.first * STRIP_HEIGHT * ratio) / ratio;
      return { width: across, window_top: top, window_height: tall, ratio };
    },
    positionCanvas({ width: across, window_top, window_height, ratio }) {
      const [wide, tall] = [Math.round(across * ratio), Math.round(window_height * ratio)];
      if (canvas.width !== wide) canvas.width = wide;
      if (canvas.height !== tall) canvas.height = tall;
      canvas.style.cssText = `top:${window_top}px;width:${wide / ratio}px;height:${tall / ratio}px`;
    },
    setHeight(newHeight) {
      if (newHeight === height) return;
      height = newHeight;
      root.style.height = `${height}px`;
      while (strips.childElementCount * STRIP_HEIGHT < height) {
        const strip = document.createElement("div");
        strip.dataset.index = String(strips.childElementCount);
        strip.style.height = `${STRIP_HEIGHT}px`;
        observer.observe(strips.appendChild(strip));
      }
    },
  };
}
