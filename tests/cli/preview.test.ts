import assert from "node:assert/strict";
import { test } from "node:test";
import { buildPublication } from "../../web/cli/publication.ts";
import { startEngine } from "../../web/engine/node.ts";
import { parseEmbedFragments } from "../../web/publish/pictures.ts";
import { renderPreviewSvg } from "../../web/publish/preview.ts";

test("a link preview has the whole of a long headline, and only whole sentences below it", async () => {
  const { front } = await buildPublication(await startEngine(), ["example"], true);
  const headline =
    "Si l’on votait aujourd’hui, un parlement sans majorité serait l’issue la plus probable : 48 sur 100";
  const standfirst = `A short sentence. ${"A long one ".repeat(40)}ends here.`;
  const svg = renderPreviewSvg({ ...front, forecast: { ...front.forecast, headline, standfirst } });
  const lines = [...svg.matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text);
  assert.ok(lines.join(" ").includes(`${headline} A short sentence. Labor`), lines.join("\n"));
  assert.ok(lines.some((line) => line.endsWith("48 sur 100")));
});

test("--pictures reads snippets and URLs, and rejects an embed that only a page can draw", () => {
  const text =
    '<iframe src="/embed.html#v=1&#38;embed=map"></iframe>\r\nhttps://example.org/#embed=seat&seat=roe\r\n';
  assert.deepEqual(parseEmbedFragments("a.txt", text), ["v=1&embed=map", "embed=seat&seat=roe"]);
  assert.throws(() => parseEmbedFragments("a.txt", "#embed=map&data=eNqr"), /a\.txt.*"data"/);
  assert.throws(() => parseEmbedFragments("a.txt", "https://example.org/"), /no embed's snippet/);
});
