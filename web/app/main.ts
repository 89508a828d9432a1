// The page's side of the app. A frame is drawn when something happens, and at no other time.

import createUi from "hustings:ui";
import { getTodayUtc } from "../engine/engine.ts";
import { applyTranslation, toEngineLocale } from "../i18n/apply-translation.ts";
import type { Host } from "../site/host.ts";
import { UI_MODULE, VIEWS_MODULE } from "../site/manifest.ts";
import { findLinkedLocale } from "../site/page-translation.ts";
import { LOOKUP_INDEX_FILE } from "../site/seat-lookup.ts";
import { loadActiveStyle, type LoadedStyle } from "./active-style.ts";
import {
  exportFragment,
  extractStartupKeys,
  importFragment,
  listElections,
  offerPrecomputedReplies,
} from "./elections.ts";
import { createFallbackFontProvider } from "./fallback-font.ts";
import { watchFragment } from "./fragment.ts";
import { listenForInput } from "./input.ts";
import { findElementByKey, type UiEvent, updateMirror } from "./mirror.ts";
import { loadUiModule, type FrameOutput, type UiModule } from "./ui-module.ts";
import { handleRequest, type ServiceContext } from "./services.ts";
import { watchDrops } from "./file-transfer.ts";
import { guardSlidersAgainstScrolling } from "./slider-touch.ts";
import { loadText } from "./storage.ts";
import { watchViewport } from "./viewport.ts";
import "./app.css";

declare global {
  interface Window {
    /** Set by a benchmark, to have each frame measured as "hustings-frame". */
    hustingsTiming?: boolean;
  }
}

/** How long a control stays the scroll anchor after it is used. */
const ANCHOR_MS = 2000;

function applyTitleAndTheme({ title, paper, dark }: FrameOutput): void {
  const page = document.documentElement;
  if (document.title !== title) document.title = title;
  if (page.style.getPropertyValue("--paper") === paper) return;
  page.dataset.theme = dark ? "dark" : "light";
  page.style.setProperty("--paper", paper);
}

/**
 * ImGui's renderer asks for WebGL's state before each frame and restores it afterwards, so the answers never
 * change. Asking makes the page wait until the last frame has been drawn.
 */
function cacheGlParameters(gl: WebGL2RenderingContext): void {
  const getParameter = gl.getParameter.bind(gl);
  const cache = new Map<number, unknown>();
  gl.getParameter = (name) => {
    if (!cache.has(name)) cache.set(name, getParameter(name));
    return cache.get(name);
  };
  gl.canvas.addEventListener("webglcontextrestored", () => cache.clear());
}

function runFrameLoop(ui: UiModule, gl: WebGL2RenderingContext, context: ServiceContext): void {
  const { canvas } = gl;
  const { host } = context;
  const { root } = host;
  const layer = root.appendChild(Object.assign(document.createElement("div"), { className: "mirror" }));
  const darkSchemeQuery = matchMedia("(prefers-color-scheme: dark)");
  const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");
  const startupKeys = extractStartupKeys(location.hash.slice(1));
  const getLinkedLocale = (): string | undefined => findLinkedLocale(host.manifest, location.hash.slice(1));
  let startupLocale = getLinkedLocale() ?? host.manifest.locale;
  let frameRequestId = 0;
  let wakeTimer: ReturnType<typeof setTimeout> | undefined;
  let hasUndrawnResponse = false;
  let contextLost = false;
  let shown = false;
  let scrollAnchor: { element?: Element; until: number } = { until: 0 };

  const scheduleFrame = (): void => void (frameRequestId ||= requestAnimationFrame(() => renderFrame()));
  // Unlike an animation frame or a timer, a message is not delayed in a hidden tab or frame.
  const frameChannel = new MessageChannel();
  frameChannel.port1.onmessage = () => hasUndrawnResponse && renderFrame();
  const viewport = watchViewport(root, gl, () => renderFrame());
  guardSlidersAgainstScrolling(layer);
  const getPointerAndFocus = listenForInput(layer, {
    onEvent: (event) => renderFrame([event]),
    onPointerOrFocusChange: scheduleFrame,
  });
  const fragmentWriter = watchFragment(
    (fragment) => {
      if (extractStartupKeys(fragment) !== startupKeys) return location.reload();
      ui.navigateTo(importFragment(fragment));
      renderFrame();
    },
    () => renderFrame(),
  );

  for (const type of ["input", "click"]) {
    layer.addEventListener(
      type,
      ({ target }) => {
        if (target instanceof Element && target.matches('main :is([type="range"], [aria-pressed])'))
          scrollAnchor = { element: target, until: performance.now() + ANCHOR_MS };
      },
      { capture: true },
    );
  }

  function sendRequests(): void {
    for (let next = ui.takeNextRequest(); next; next = ui.takeNextRequest()) {
      const { requestId, request } = next;
      void handleRequest(request, context).then((response) => {
        ui.receiveResponse(requestId, response);
        // The engine works on the next request while this reply is drawn. Precomputed replies all arrive in
        // microtasks, so they share one frame.
        sendRequests();
        if (!hasUndrawnResponse) frameChannel.port2.postMessage(undefined);
        hasUndrawnResponse = true;
      });
    }
  }

  function renderFrame(events: UiEvent[] = []): void {
    const start = performance.now();
    cancelAnimationFrame(frameRequestId);
    clearTimeout(wakeTimer);
    frameRequestId = 0;
    hasUndrawnResponse = false;
    const view = viewport.getWindow();
    const visible = view.window_height > 0 && view.width > 0 && !contextLost && !document.hidden;
    const output = ui.buildFrame({
      ...view,
      ...getPointerAndFocus(),
      window_height: visible ? view.window_height : 0,
      fixed_height: host.getFixedHeight(),
      seconds: start / 1000,
      prefers_dark: darkSchemeQuery.matches,
      reduced_motion: reducedMotionQuery.matches,
      events,
    });
    sendRequests();
    // Until the app is shown, the summary hides it.
    if (visible && output.shown) {
      viewport.positionCanvas(view);
      ui.paintFrame();
    }
    const nodes = output.shown ? ui.getChangedMirror() : undefined;
    // Text above a control may grow or shrink when it is used, and must not move it on the screen.
    const anchor = nodes && start < scrollAnchor.until ? scrollAnchor.element : undefined;
    const anchorTop = anchor?.getBoundingClientRect().top ?? 0;
    if (nodes) updateMirror(layer, nodes);
    viewport.setHeight(output.height);
    if (anchor?.isConnected) scrollBy(0, anchor.getBoundingClientRect().top - anchorTop);
    applyTitleAndTheme(output);
    fragmentWriter.writeFragment(
      exportFragment(output.fragment) + startupKeys,
      output.pushes_history && !host.isFramed,
    );
    root.ariaBusy = String(output.busy || fragmentWriter.hasPendingWrite());
    // Only loading the page changes its language. A pending request may be storing the reader's data.
    const linkedLocale = getLinkedLocale() ?? startupLocale;
    if (linkedLocale !== startupLocale && !output.busy) {
      startupLocale = linkedLocale;
      root.ariaBusy = "true";
      location.reload();
    }
    if (output.wake_in !== undefined) wakeTimer = setTimeout(renderFrame, 1000 * output.wake_in + 1);
    if (output.focus) findElementByKey(layer, output.focus)?.focus();
    if (output.moved) focusNewView();
    if (output.scroll_target) findElementByKey(layer, output.scroll_target)?.scrollIntoView();
    if (output.shown && !shown) {
      host.notifyShown();
      // If a download fails here, the request that needs it tries again and reports the failure.
      void host.interaction.then(async () =>
        Promise.allSettled([(await host.engine).warmUp(), context.linkViews()]),
      );
    }
    shown = output.shown;
    if (window.hustingsTiming && visible) {
      performance.measure("hustings-frame", { start, detail: { memoryBytes: ui.getMemoryBytes() } });
    }
  }

  /** Shows the top of a new view, and gives the keyboard somewhere to go on from. */
  function focusNewView(): void {
    const tab = layer.querySelector<HTMLElement>('nav [aria-pressed="true"], nav select');
    if (!layer.contains(document.activeElement)) tab?.focus({ preventScroll: true });
    layer.querySelector("header")?.scrollIntoView({ block: "nearest" });
  }

  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    contextLost = true;
    ui.notifyContextLost();
  });
  canvas.addEventListener("webglcontextrestored", () => {
    contextLost = false;
    renderFrame();
  });
  darkSchemeQuery.addEventListener("change", scheduleFrame);
  document.addEventListener("visibilitychange", scheduleFrame);
  if (host.isFramed) addEventListener("resize", scheduleFrame);
  watchDrops(() => {
    ui.notifyDrop();
    renderFrame();
  });
  ui.navigateTo(importFragment(location.hash.slice(1)));
  renderFrame();
}

/** It invalidates the page's layout, so it is done as soon as the fonts arrive, while the larger files download. */
function addDocumentFonts(loaded: LoadedStyle): LoadedStyle {
  for (const { font, weight } of loaded.faces)
    document.fonts.add(new FontFace("Hustings Inter", font, { weight: String(weight) }));
  return loaded;
}

export async function startApp(host: Host): Promise<void> {
  const canvas = Object.assign(document.createElement("canvas"), {
    id: "hustings-canvas",
    ariaHidden: "true",
  });
  // A context is slow to make, so that is done while the modules download.
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) throw new Error("This browser has no WebGL 2.");
  const compiling = host.compileWasm(UI_MODULE);
  const [code, ui, { style, faces }, elections, engine, translation, replies, storedElection] =
    await Promise.all([
      compiling,
      compiling.then((module) => loadUiModule(createUi, module, createFallbackFontProvider())),
      loadActiveStyle(host).then(addDocumentFonts),
      listElections(host),
      host.engine,
      host.translation,
      host.precomputedReplies,
      loadText(`election/${host.defaultElection}`),
    ]);
  const { threads } = engine;
  await applyTranslation(engine, translation, style.branding?.name);
  // The replies were computed from the site's own election, in its own language and style.
  if (storedElection === undefined && translation.tag === host.manifest.locale && !style.custom)
    offerPrecomputedReplies(replies);
  host.root.append(canvas);
  const startOptions = {
    elections,
    default_election: host.defaultElection,
    threads,
    can_embed: host.createEmbedSnippet !== undefined,
    can_save_offline: Object.keys(host.manifest.files).length > 0,
    has_lookup: LOOKUP_INDEX_FILE in host.manifest.files,
    has_archive: host.manifest.hasArchive,
    branding: style.branding,
    locale: toEngineLocale(translation),
    today: getTodayUtc(),
  };
  if (!ui.startUi(startOptions, faces)) throw new Error("WebGL 2 could not be started.");
  cacheGlParameters(gl);
  const linkViews = (): Promise<void> => ui.linkViews(() => host.compileWasm(VIEWS_MODULE));
  runFrameLoop(ui, gl, {
    host,
    createUi,
    code,
    linkViews,
    faces,
    style,
    translation,
    today: startOptions.today,
  });
}
