// Chromium moves a range input on touchstart, before it knows that the touch is a vertical scroll. This holds
// back a touched slider's input events until the touch is a tap or a horizontal drag.

const DRAG_THRESHOLD_PIXELS = 8;

interface SliderTouch {
  slider: HTMLInputElement;
  initialValue: string;
  startX: number;
  startY: number;
  /** The value of the last input event that was held back. */
  pendingValue?: string;
  state: "undecided" | "dragging" | "scrolling";
}

/** Call it before adding other input listeners to `layer`. */
export function guardSlidersAgainstScrolling(layer: HTMLElement): void {
  let touch: SliderTouch | undefined;

  function acceptTouch(accepted: SliderTouch): void {
    accepted.state = "dragging";
    if (accepted.pendingValue === undefined) return;
    accepted.slider.value = accepted.pendingValue;
    accepted.slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  layer.addEventListener("pointerdown", ({ target, pointerType, clientX, clientY }) => {
    touch =
      pointerType === "touch" && target instanceof HTMLInputElement && target.type === "range"
        ? { slider: target, initialValue: target.value, startX: clientX, startY: clientY, state: "undecided" }
        : undefined;
  });
  layer.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (touch?.state !== "undecided") return;
    const [dx, dy] = [Math.abs(clientX - touch.startX), Math.abs(clientY - touch.startY)];
    if (Math.max(dx, dy) < DRAG_THRESHOLD_PIXELS) return;
    if (dx > dy) acceptTouch(touch);
    else touch.state = "scrolling";
  });
  layer.addEventListener("pointerup", () => {
    if (touch?.state === "undecided") acceptTouch(touch);
  });
  layer.addEventListener("pointercancel", () => {
    if (touch?.state === "undecided") touch.state = "scrolling";
  });
  for (const type of ["touchend", "touchcancel"])
    layer.addEventListener(type, () => (touch = undefined), { passive: true });
  layer.addEventListener(
    "input",
    (event) => {
      if (!touch || touch.state === "dragging" || event.target !== touch.slider) return;
      event.stopImmediatePropagation();
      touch.pendingValue = touch.slider.value;
      touch.slider.value = touch.initialValue;
    },
    { capture: true },
  );
}
