// A local feed for `hustings update`.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";
import { CLI_PATH } from "./cli.ts";
import { createEditedExample } from "./elections.ts";

export const FEED_HEADING = "pollster,end,sample,alp,lib\n";

export interface LocalFeed {
  /** A copy of the example election whose feed.csv has this feed. */
  directory: string;
  requestCount: number;
  respond: (response: ServerResponse) => void;
}

export async function startLocalFeed(t: TestContext): Promise<LocalFeed> {
  const server = createServer((_, response) => {
    feed.requestCount++;
    feed.respond(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/private-token.csv`;
  const directory = createEditedExample({
    "election.json": (text) => {
      const manifest = JSON.parse(text);
      // Without a result, the as-of date follows the latest poll.
      manifest.tables = manifest.tables.filter(({ kind }) => kind !== "result");
      manifest.tables.push({ kind: "polls", file: "feed.csv", feed: url });
      return JSON.stringify(manifest);
    },
  });
  const feed: LocalFeed = { directory, requestCount: 0, respond: (response) => response.end(FEED_HEADING) };
  return feed;
}

/** As runCli, but leaves the event loop free for a server in this process. */
export function runCliAsync(...args: string[]): Promise<{ status: number; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [CLI_PATH, ...args], (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
  });
}
