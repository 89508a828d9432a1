// The interface's WebAssembly module (src/programs/ui.cpp), behind plain functions.

import { createInstantiateHook, type InstantiateWasm } from "../engine/emscripten.ts";
import type { FallbackFontProvider } from "./fallback-font.ts";
import type { MirrorNode, UiEvent } from "./mirror.ts";

interface UiExports {
  wasmMemory: WebAssembly.Memory;
  _malloc(bytes: number): number;
  _free(address: number): void;
  _ui_start(host: number, isHeadless: boolean): number;
  _ui_add_font(face: number, font: number, fontBytes: number, metrics: number, metricsBytes: number): void;
  _ui_link_views(): void;
  _ui_navigate(fragment: number): void;
  _ui_drop(): void;
  _ui_frame(input: number): number;
  _ui_paint(): void;
  _ui_context_lost(): void;
  _ui_mirror(): number;
  _ui_next_request(): number;
  _ui_receive(requestId: number, response: number): void;
}

export type UiFactory = (settings: object) => Promise<UiExports>;

/** FrameInput in src/ui/widgets/ui.hpp. */
export interface FrameInput {
  width: number;
  window_top: number;
  window_height: number;
  ratio: number;
  fixed_height: number;
  seconds: number;
  pointer_x: number;
  pointer_y: number;
  focus: number;
  prefers_dark: boolean;
  reduced_motion: boolean;
  export_figures: boolean;
  events: UiEvent[];
}

/** FrameOutput in src/ui/app/shell.hpp. */
export interface FrameOutput {
  height: number;
  fragment: string;
  title: string;
  paper: string;
  dark: boolean;
  busy: boolean;
  shown: boolean;
  moved: boolean;
  pushes_history: boolean;
  focus: number;
  scroll_target: number;
  wake_in?: number;
  figures: { id: string; svg: string }[];
}

export interface Typeface {
  font: Uint8Array<ArrayBuffer>;
  metrics: Uint8Array<ArrayBuffer>;
}

export interface UiModule {
  /** False if it cannot take over the canvas's WebGL 2 context. */
  startUi(startOptions: object, faces: Typeface[], options?: { isHeadless?: boolean }): boolean;
  /** Adds the views other than the first. After it has succeeded, further calls do nothing. */
  linkViews(compileViews: () => Promise<WebAssembly.Module>): Promise<void>;
  navigateTo(fragment: string): void;
  notifyDrop(): void;
  buildFrame(input: Partial<FrameInput>): FrameOutput;
  paintFrame(): void;
  notifyContextLost(): void;
  /** The last frame's elements, unless they are the same as when last asked for. */
  getChangedMirror(): MirrorNode[] | undefined;
  takeNextRequest(): { requestId: number; request: string } | undefined;
  receiveResponse(requestId: number, response: string): void;
  getMemoryBytes(): number;
}

export async function loadUiModule(
  createUi: UiFactory,
  code: WebAssembly.Module,
  fallbackFont: FallbackFontProvider,
): Promise<UiModule> {
  let primary: WebAssembly.Exports = {};
  const ui = await new Promise<UiExports>((resolve, reject) => {
    const instantiateWasm: InstantiateWasm = (imports, receive) =>
      createInstantiateHook(code, reject)(imports, (instance, module) => {
        primary = instance.exports;
        receive(instance, module);
      });
    createUi({ instantiateWasm, locateFile: String, fallbackFont }).then(resolve, reject);
  });
  const getHeap = (): Uint8Array => new Uint8Array(ui.wasmMemory.buffer);
  const encoder = new TextEncoder();
  const decoder = new TextDecoder();
  const readString = (start: number): string =>
    decoder.decode(getHeap().subarray(start, getHeap().indexOf(0, start)));

  function withHeapCopy<Result>(data: string | Uint8Array, use: (address: number) => Result): Result {
    const bytes = typeof data === "string" ? encoder.encode(data) : data;
    const address = ui._malloc(bytes.length + 1);
    if (address === 0) throw new Error("There is not enough memory.");
    getHeap().set(bytes, address);
    getHeap()[address + bytes.length] = 0;
    try {
      return use(address);
    } finally {
      ui._free(address);
    }
  }

  let mirror = "";
  let linking: Promise<void> | undefined;
  return {
    startUi(startOptions, faces, { isHeadless = false } = {}) {
      if (!withHeapCopy(JSON.stringify(startOptions), (address) => ui._ui_start(address, isHeadless)))
        return false;
      faces.forEach(({ font, metrics }, face) => {
        withHeapCopy(font, (a) =>
          withHeapCopy(metrics, (b) => ui._ui_add_font(face, a, font.length, b, metrics.length)),
        );
      });
      return true;
    },
    linkViews: (compileViews) =>
      (linking ??= compileViews()
        .then((views) => WebAssembly.instantiate(views, { primary }))
        .then(ui._ui_link_views, (error: unknown) => {
          linking = undefined;
          throw error;
        })),
    navigateTo: (fragment) => withHeapCopy(fragment, ui._ui_navigate),
    notifyDrop: ui._ui_drop,
    buildFrame(input) {
      // Half of a surrogate pair would be written as an escape that the module rejects.
      const text = JSON.stringify(input, (_, value: unknown) =>
        typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "?") : value,
      );
      return JSON.parse(readString(withHeapCopy(text, ui._ui_frame))) as FrameOutput;
    },
    paintFrame: ui._ui_paint,
    notifyContextLost: ui._ui_context_lost,
    getChangedMirror() {
      const previous = mirror;
      mirror = readString(ui._ui_mirror());
      return mirror === previous ? undefined : (JSON.parse(mirror) as MirrorNode[]);
    },
    takeNextRequest() {
      const text = readString(ui._ui_next_request());
      const space = text.indexOf(" ");
      return text ? { requestId: Number(text.slice(0, space)), request: text.slice(space + 1) } : undefined;
    },
    receiveResponse: (requestId, response) =>
      withHeapCopy(response, (address) => ui._ui_receive(requestId, address)),
    getMemoryBytes: () => ui.wasmMemory.buffer.byteLength,
  };
}
