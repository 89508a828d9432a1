// embed.js, for a host page: <hustings-embed> keeps the frame inside it as tall as its content.
// With no frame inside, it makes one from its own attributes, at the site that this script came from.

import { HEIGHT_QUERY } from "./resize.ts";
import { EMBED_PAGE, renderFrameHtml } from "./snippet.ts";

const NAME = "hustings-embed";
const FRAGMENT_KEYS = ["election", "embed", "view", "seat", "results", "theme", "locale"];
const site = new URL(".", (document.currentScript as HTMLScriptElement).src);

class HustingsEmbed extends HTMLElement {
  connectedCallback(): void {
    this.style.display = "block";
    addEventListener("message", this.#resizeFrame);
    // While the page is being parsed, an element is connected before its children are.
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => this.#ensureFrame());
    else this.#ensureFrame();
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#resizeFrame);
  }

  #ensureFrame(): void {
    if (!this.querySelector("iframe")) {
      const page = new URL(this.getAttribute("src") ?? (this.hasAttribute("embed") ? EMBED_PAGE : ""), site);
      const fragment = new URLSearchParams(page.hash.slice(1));
      for (const { name, value } of this.attributes)
        if (FRAGMENT_KEYS.includes(name)) fragment.set(name, value);
      page.hash = fragment.toString();
      this.innerHTML = renderFrameHtml(page.href, this.getAttribute("label") ?? "Election forecast");
    }
    this.querySelector("iframe")?.contentWindow?.postMessage(HEIGHT_QUERY, "*");
  }

  readonly #resizeFrame = ({
    source,
    data,
  }: MessageEvent<{ sentinel?: string; height?: number } | null>): void => {
    const frame = this.querySelector("iframe");
    if (frame && source === frame.contentWindow && data?.sentinel === "amp") {
      frame.style.height = `${Number(data.height)}px`;
    }
  };
}

if (!customElements.get(NAME)) customElements.define(NAME, HustingsEmbed);
