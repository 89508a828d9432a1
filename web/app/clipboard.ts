// A table copied from a web page comes with its HTML, which alone shows where cells span several columns.

let lastPaste = { plain: "", html: "" };

addEventListener(
  "paste",
  ({ clipboardData }) => {
    lastPaste = {
      plain: clipboardData?.getData("text/plain") ?? "",
      html: clipboardData?.getData("text/html") ?? "",
    };
  },
  { capture: true },
);

/** The HTML that came with this text, unless the reader has since changed it. */
export function getPastedHtml(text: string): string {
  const stripWhitespace = (it: string): string => it.replace(/\s+/g, "");
  return stripWhitespace(text) === stripWhitespace(lastPaste.plain) ? lastPaste.html : "";
}
