// One engine for a test file, with the built-in elections opened as they are asked for.

import { sendRequest } from "../../web/engine/engine.ts";
import { startEngine } from "../../web/engine/node.ts";
import { resolveElection } from "../../web/library/built-in.ts";

export const engine = await startEngine({ threads: 1 });
const opened = new Map();

export async function openElection(election) {
  if (!opened.has(election)) {
    opened.set(
      election,
      (await sendRequest(engine, "open", { election, ...(await resolveElection(election)) })).value,
    );
  }
  return opened.get(election);
}

/** The reply to a request about a forecast. */
export async function requestWithSetup(op, election, setup = {}, more = {}) {
  await openElection(election);
  return (await sendRequest(engine, op, { setup: { election, sims: 4000, ...setup }, ...more })).value;
}

export const requestForecast = (election, setup = {}) => requestWithSetup("forecast", election, setup);
export const findParty = (reply, id) => reply.parties.find((each) => each.id === id);
export const sumValues = (values) => values.reduce((total, value) => total + value, 0);
