// The replies that a site's first view needs, recorded while the interface draws that view headless.

import { getRequestKey, OPEN_REPLY_KEY, type PrecomputedReplies } from "../engine/deferred.ts";
import { type Engine, formatRequest, sendRequest } from "../engine/engine.ts";
import { startHeadlessApp } from "./headless-app.ts";
import type { Publication, SiteToolkit } from "./site-types.ts";

/** The election is opened under this key, which cannot replace any that the caller has open. */
const RECORDING_KEY = "precomputed-election";
const LAYOUT_WIDTH = 1200;

/** Returns an engine that answers from `replies` where it can. `key` is the key under which `id` is open in `engine`. */
export function reusePrecomputedReplies(engine: Engine, replies: string, id: string, key: string): Engine {
  const responses = JSON.parse(replies) as PrecomputedReplies;
  const formatMember = (election: string): string => `"election":${JSON.stringify(election)}`;
  return {
    ...engine,
    sendJson: async (request) =>
      responses[getRequestKey(request).replace(formatMember(key), () => formatMember(id))] ??
      engine.sendJson(request),
  };
}

/** Returns PrecomputedReplies for the front page's election, as JSON. */
export async function precomputeReplies(
  engine: Engine,
  toolkit: SiteToolkit,
  publication: Publication,
): Promise<string> {
  const { id = "", lean = "" } = publication.elections[0] ?? {};
  const restoreId = (text: string): string =>
    text.replaceAll(JSON.stringify(RECORDING_KEY), () => JSON.stringify(id));
  const replies: PrecomputedReplies = {};
  const recordResponse = (key: string, response: string): string => {
    replies[restoreId(key)] = restoreId(response);
    return response;
  };
  const { ui } = await startHeadlessApp(toolkit, publication, {
    engine,
    openElection: async (election) =>
      recordResponse(
        OPEN_REPLY_KEY,
        await engine.sendJson(formatRequest("open", { election, packed: lean })),
      ),
  });
  // A chart requests its data only once it has been drawn, which exporting it does.
  for (const exportsFigures of [true, false]) {
    await ui.layOut(`election=${RECORDING_KEY}`, LAYOUT_WIDTH, {
      exportsFigures,
      onEngineResponse: (request, response) => recordResponse(getRequestKey(request), response),
    });
  }
  await sendRequest(engine, "close", { election: RECORDING_KEY });
  return JSON.stringify(replies);
}
