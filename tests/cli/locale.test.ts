import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { sendRequest } from "../../web/engine/engine.ts";
import { startEngine } from "../../web/engine/node.ts";
import { applyTranslation } from "../../web/i18n/apply-translation.ts";
import { DEFAULT_TRANSLATION } from "../../web/i18n/translate.ts";
import { resolveElection } from "../../web/library/built-in.ts";
import { runCli, skipUnlessInstalled } from "../support/cli.ts";

const engine = await startEngine();
const setup = { election: "e", sims: 256 };

async function requestReplies(tag: string): Promise<string> {
  const messages =
    tag === DEFAULT_TRANSLATION.tag ? {} : JSON.parse(readFileSync(`locales/${tag}.json`, "utf8"));
  await applyTranslation(engine, { tag, messages });
  await sendRequest(engine, "open", { election: "e", ...(await resolveElection("example")) });
  const replies = [(await sendRequest(engine, "seat", { setup, seat: "albany" })).value];
  for (const op of ["forecast", "polls", "score"] as const)
    replies.push((await sendRequest(engine, op, { setup })).value as never);
  return JSON.stringify(replies);
}

const removeStrings = (json: string): unknown =>
  JSON.parse(json, (_, value: unknown) => (typeof value === "string" ? "" : value));

test("every locale gives the same keys and numbers in other words", async () => {
  const english = await requestReplies(DEFAULT_TRANSLATION.tag);
  for (const tag of ["de", "fr", "es"]) {
    const local = await requestReplies(tag);
    assert.notEqual(local, english, tag);
    assert.deepEqual(removeStrings(local), removeStrings(english), tag);
    assert.doesNotMatch(local, /\{[a-z_]+\}/, tag);
  }
});

test("a report's tables do not change with the locale", skipUnlessInstalled("de-2025"), () => {
  const { stdout } = runCli("forecast", "de-2025", "--sims", "1024", "--locale", "de");
  assert.match(stdout, /Qualifies\n.*\s5%\s/);
});
