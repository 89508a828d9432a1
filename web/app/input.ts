// What the reader does to the mirror's elements, as events for the interface. The page always keeps the
// wheel and one-finger swipes: only a pinch, or the wheel with Ctrl, goes to a map.

import { getWidgetKey, type UiEvent } from "./mirror.ts";

export interface InputListener {
  onEvent(event: UiEvent): void;
  /** The pointer or the focus moved. */
  onPointerOrFocusChange(): void;
}

export interface PointerAndFocus {
  pointer_x: number;
  pointer_y: number;
  focus: number;
}

interface ClientPoint {
  clientX: number;
  clientY: number;
}

const CHART_KEYS = new Set(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", " ", "+", "=", "-"]);
const DRAG_PIXELS = 4;
const WHEEL_ZOOM = 0.01;

const findClosest = ({ target }: Event, selector: string): Element | null =>
  target instanceof Element ? target.closest(selector) : null;

function measurePinch({ touches: [a, b] }: TouchEvent): (ClientPoint & { span: number }) | undefined {
  if (!a || !b) return undefined;
  const span = Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
  return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, span };
}

/** Starts listening. Returns a function that says where the pointer and the keyboard's focus are. */
export function listenForInput(
  layer: HTMLElement,
  { onEvent, onPointerOrFocusChange }: InputListener,
): () => PointerAndFocus {
  let pointer: ClientPoint | undefined;
  let pointerType = "mouse";
  let drag: { map: Element; last: ClientPoint; moved: boolean } | undefined;
  let pinch: ReturnType<typeof measurePinch>;

  const toLayerPoint = ({ clientX, clientY }: ClientPoint): { x: number; y: number } => {
    const { left, top } = layer.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const setPointer = (clientPoint: ClientPoint | undefined): void => {
    if (clientPoint === pointer) return;
    pointer = clientPoint;
    onPointerOrFocusChange();
  };
  const emitZoom = (map: Element, from: ClientPoint, to: ClientPoint, scale: number): void => {
    const moved = { dx: to.clientX - from.clientX, dy: to.clientY - from.clientY };
    onEvent({ key: getWidgetKey(map), action: "zoom", ...toLayerPoint(from), ...moved, scale });
  };

  layer.addEventListener("pointerdown", (event) => {
    pointerType = event.pointerType;
    const map = findClosest(event, ".zoomable");
    drag =
      map && pointerType !== "touch" && event.button === 0 ? { map, last: event, moved: false } : undefined;
  });
  layer.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch") return;
    if (drag && event.buttons === 1) {
      drag.moved ||=
        Math.hypot(event.clientX - drag.last.clientX, event.clientY - drag.last.clientY) > DRAG_PIXELS;
      if (drag.moved) {
        emitZoom(drag.map, drag.last, event, 1);
        drag.last = event;
      }
    }
    setPointer(event);
  });
  layer.addEventListener("pointerleave", (event) => event.pointerType === "touch" || setPointer(undefined));
  layer.addEventListener("pointercancel", () => setPointer(undefined));
  addEventListener("scroll", () => setPointer(undefined), { passive: true });

  layer.addEventListener("click", (event) => {
    const target = findClosest(event, "button, .chart");
    // A finger has no hover, so its tap stands in for one on whatever explains itself.
    if (pointerType === "touch") setPointer(findClosest(event, ".chart, .term") ? event : undefined);
    if (target && !drag?.moved)
      onEvent({ key: getWidgetKey(target), action: "press", text: pointerType, ...toLayerPoint(event) });
    drag = undefined;
  });
  layer.addEventListener("input", ({ target }) => {
    const field = target as HTMLInputElement | HTMLSelectElement;
    const text = field instanceof HTMLSelectElement ? String(field.selectedIndex) : field.value;
    onEvent({ key: getWidgetKey(field), action: "change", text });
  });
  layer.addEventListener("keydown", (event) => {
    setPointer(undefined);
    const chart = findClosest(event, ".chart");
    const field = findClosest(event, "input.field");
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (chart && CHART_KEYS.has(event.key)) {
      event.preventDefault();
      onEvent({ key: getWidgetKey(chart), action: "key", text: event.key });
    } else if (field && event.key === "Enter") {
      onEvent({ key: getWidgetKey(field), action: "submit" });
    }
  });
  layer.addEventListener("focusin", onPointerOrFocusChange);
  layer.addEventListener("focusout", onPointerOrFocusChange);

  const handleTouch = (event: TouchEvent): void => {
    const map = findClosest(event, ".zoomable");
    const before = pinch;
    pinch = map ? measurePinch(event) : undefined;
    if (!map || !pinch) return;
    if (event.cancelable) event.preventDefault();
    if (before && event.type === "touchmove") emitZoom(map, before, pinch, pinch.span / before.span);
  };
  const handleWheel = (event: WheelEvent): void => {
    const map = findClosest(event, ".zoomable");
    if (!map || !event.ctrlKey) return;
    event.preventDefault();
    emitZoom(map, event, event, Math.exp(-WHEEL_ZOOM * Math.max(-30, Math.min(30, event.deltaY))));
  };
  // Listeners that can cancel make scrolling wait, so only a map gets them.
  layer.addEventListener("pointerover", (event) => {
    const map = findClosest(event, ".zoomable") as HTMLElement | null;
    map?.addEventListener("touchstart", handleTouch, { passive: false });
    map?.addEventListener("touchmove", handleTouch, { passive: false });
    map?.addEventListener("wheel", handleWheel, { passive: false });
  });

  return () => {
    const { x, y } = pointer ? toLayerPoint(pointer) : { x: -1, y: -1 };
    return { pointer_x: x, pointer_y: y, focus: getWidgetKey(layer.querySelector(":focus-visible")) };
  };
}
