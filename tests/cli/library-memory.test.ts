import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { queryObjects } from "node:v8";
import { start } from "../../web/library/node.ts";

test("closing a threaded engine frees its WebAssembly instance", async () => {
  const runCycle = async () => {
    const hustings = await start({ threads: 2 });
    assert.equal(hustings.threads, 2);
    await (await hustings.open("example")).forecast({ sims: 600 });
    hustings.close();
  };
  for (let cycle = 0; cycle < 4; cycle++) await runCycle();
  // A Worker ends asynchronously. queryObjects collects garbage before it counts.
  const countMemories = () => queryObjects(WebAssembly.Memory, { format: "count" });
  for (let attempt = 0; attempt < 100 && countMemories() > 2; attempt++) await sleep(100);
  assert.ok(countMemories() <= 2);
});
