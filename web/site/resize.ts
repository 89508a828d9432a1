// Tells a host page how tall the frame should be, in the three dialects that news sites listen for.

function createResizeMessages(height: number): unknown[] {
  const query = new URLSearchParams(location.search);
  const id = query.get("childId") ?? "hustings";
  return [
    { "datawrapper-height": { [id]: height } },
    { sentinel: "amp", type: "embed-size", height },
    ["pym", id, "height", height].join("xPYMx"),
  ];
}

/** What `<hustings-embed>` sends to a frame that may have spoken before anyone was listening. */
export const HEIGHT_QUERY = "hustings-height?";

export function reportHeightToParent(): void {
  const postHeight = (): void => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height > 0) for (const message of createResizeMessages(height)) parent.postMessage(message, "*");
  };
  new ResizeObserver(postHeight).observe(document.body);
  addEventListener("message", ({ source, data }) => {
    // Pym's host asks again by sending its width.
    if (source === parent && (data === HEIGHT_QUERY || String(data).startsWith("pymxPYMx"))) postHeight();
  });
}
