// Readable reports on an election that has not been called lead with its forecast if it were held now.

import type { ElectionInfo } from "../engine/messages.ts";
import type { Invocation } from "./command.ts";

/** JSON holds exactly the forecast that the options specify. */
export function isHeldNowReport(invocation: Invocation, info: ElectionInfo): boolean {
  return info.date_assumed && !invocation.hasOption("json") && !invocation.hasOption("election-day");
}

/** For a report that does not state its election day, or has no long-range forecast beside it. */
export function printHeldNowNote({ date }: ElectionInfo): void {
  console.log(
    `\nThis is if the election were held now. For the long-range forecast, add --election-day ${date}.`,
  );
}
