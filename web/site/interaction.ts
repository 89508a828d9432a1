/** Resolves at the first sign that a reader is using the page, which usually precedes their first request. */
export function waitForInteraction(): Promise<unknown> {
  return new Promise((resolve) => {
    const options = { passive: true, capture: true };
    for (const type of ["pointerdown", "keydown", "wheel", "focusin", "appinstalled"])
      addEventListener(type, resolve, { ...options, once: true });
    // A page that loads under a stationary mouse may receive a pointermove with no movement.
    addEventListener(
      "pointermove",
      (event) => (event.movementX || event.movementY) && resolve(event),
      options,
    );
  });
}
