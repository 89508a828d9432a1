import assert from "node:assert/strict";
import { test } from "node:test";
import { sendRequest } from "../../web/engine/engine.ts";
import { startEngine } from "../../web/engine/node.ts";

const engine = await startEngine();

test("a saved table's text cannot run as a formula, and its numbers stay numbers", async () => {
  const files = [
    { name: "t.csv", text: "=1+1\t-2.5\t-1e-05\t-2+3\ta,b\t\n" },
    { name: "t.json", text: "-\t" },
  ];
  const { value } = await sendRequest(engine, "format-files", { files });
  assert.deepEqual(
    value.files.map(({ text }) => text),
    [`\uFEFF'=1+1,-2.5,-1e-05,'-2+3,"a,b",\n`, "-\t"],
  );
});

test("a probability is never worded as certain", async () => {
  const { value } = await sendRequest(engine, "format-probabilities", { probabilities: [0, 0.97, 1] });
  assert.deepEqual(value.texts, ["under 1 in 100", "97 in 100", "over 99 in 100"]);
});
