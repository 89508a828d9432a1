// Fits an embed into a frame that its host does not resize. Its chart shrinks to the frame. Content that still
// overflows is paged by buttons, since a frame that scrolls would trap a phone's scrolling.

import type { Translate } from "../i18n/translate.ts";

/** Long enough for a host that listens to resize the frame. */
const PAGER_DELAY_MS = 500;
const PAGE_OVERLAP = 100;

function createPager(translate: Translate): HTMLElement {
  const pager = Object.assign(document.createElement("div"), { id: "pager", hidden: true });
  const [back, more] = [translate("Back"), translate("More")].map((textContent, index) => {
    const button = Object.assign(document.createElement("button"), { textContent });
    button.onclick = () =>
      scrollBy(0, (index === 0 ? -1 : 1) * Math.max(innerHeight - PAGE_OVERLAP, innerHeight / 2));
    return pager.appendChild(button);
  }) as [HTMLButtonElement, HTMLButtonElement];
  back.disabled = true;
  addEventListener("scroll", () => {
    back.disabled = scrollY <= 0;
    more.disabled = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  });
  return document.body.appendChild(pager);
}

export function pageOverflowingContent(translate: Translate): void {
  const pager = createPager(translate);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const isOverflowing = (): boolean => document.body.getBoundingClientRect().height > innerHeight + 1;
  const updatePager = (): void => {
    clearTimeout(timer);
    if (isOverflowing()) timer = setTimeout(() => (pager.hidden = false), PAGER_DELAY_MS);
    else pager.hidden = true;
  };
  document.documentElement.dataset.paged = "";
  new ResizeObserver(updatePager).observe(document.body);
  addEventListener("resize", updatePager);
}

/** Returns a function that gives the frame's height until its host first resizes it, and 0 from then on. */
export function watchFrameHeight(): () => number {
  let [height, isResizable] = [innerHeight, false];
  addEventListener("resize", () => {
    isResizable ||= height > 0 && innerHeight !== height;
    height = innerHeight;
  });
  return () => (isResizable ? 0 : innerHeight);
}
