import assert from "node:assert/strict";
import { test } from "node:test";
import { mergeValues } from "../../web/app/import-state.ts";
import { decodeLinkValue, encodeLinkValue } from "../../web/app/link-codec.ts";
import { addBrandingToSvg, createBranding } from "../../web/style/branding.ts";
import { computeContrast, parseHouseStyle } from "../../web/style/house-style.ts";
import { MARKUP_INJECTION } from "../support/elections.ts";

const parseStyle = (fields: object) =>
  parseHouseStyle({ name: "The Paper", ...fields }, async () => Buffer.from("wOF2 and so on"));

test("contrast is WCAG's ratio", () => {
  assert.equal(computeContrast("#000000", "#ffffff").toFixed(2), "21.00");
  assert.equal(computeContrast("#767676", "#ffffff").toFixed(2), "4.54");
});

test("a style is rejected with the field and the value at fault", async () => {
  const cases: [object, RegExp][] = [
    [
      { colours: { light: { background: "#fff", text: "#777" } } },
      /colours\.light\.text \(#777777\) has a contrast of 4\.4/,
    ],
    [{ colours: { dark: { background: "#fff", text: "#000" } } }, /must be darker/],
    [{ colours: { light: { background: "red;}", text: "#000" } } }, /expected a colour/],
    [{ method: "javascript:alert(1)" }, /expected an http or https URL/],
    [{ logo: "https://example.org/logo.png" }, /expected a file/],
    [{ logo: "logo.gif" }, /must be a PNG image/],
    [{ fonts: { text: "font.woff2" } }, /\.ttf or \.otf/],
    [{ colors: {} }, /unknown field "colors"/],
  ];
  for (const [fields, message] of cases) await assert.rejects(parseStyle(fields), message);
});

test("a style's text stays text in an exported chart", async () => {
  const branding = createBranding(await parseStyle({ byline: `${MARKUP_INJECTION} $&` }));
  const svg = addBrandingToSvg(
    '<svg height="9" viewBox="0 0 400 9"><rect x="0" fill="#ffffff"/></svg>',
    branding,
  );
  assert.doesNotMatch(svg, /<img|<\/script/);
  assert.equal(svg.match(/<\/svg>/g).length, 1);
});

test("link data survives a round trip, and any damage to it is detected", async () => {
  const data = encodeLinkValue({ packed: "Ynys Môn ".repeat(20) });
  assert.equal((await decodeLinkValue<{ packed: string }>(data)).packed, "Ynys Môn ".repeat(20));
  for (const damaged of [
    data.slice(0, -4),
    data.slice(0, 20) + (data[20] === "A" ? "B" : "A") + data.slice(21),
    "",
  ])
    await assert.rejects(decodeLinkValue(damaged), /link is damaged/);
});

test("merging two tabs' work keeps each one's additions, removals and edits", () => {
  const base = {
    name: "A",
    tables: [
      { key: "1", kind: "" },
      { key: "2", kind: "" },
    ],
    typed: [],
  };
  const ours = {
    name: "A",
    tables: [
      { key: "1", kind: "polls" },
      { key: "2", kind: "" },
    ],
    typed: ["x"],
  };
  const theirs = {
    name: "B",
    tables: [
      { key: "1", kind: "" },
      { key: "3", kind: "" },
    ],
    typed: ["y"],
  };
  assert.deepEqual(mergeValues(base, ours, theirs), {
    name: "B",
    tables: [
      { key: "1", kind: "polls" },
      { key: "3", kind: "" },
    ],
    typed: ["y", "x"],
  });
});
