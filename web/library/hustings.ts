// The library's surface, the same under Node and in browsers.

import {
  type Args,
  sendRequest,
  type Engine,
  type Op,
  type DeepPartial,
  type Reply,
} from "../engine/engine.ts";
import type { ElectionInfo, Setup } from "../engine/messages.ts";
import { applyTranslation } from "../i18n/apply-translation.ts";
import { type CatalogueReader, loadTranslation } from "./translation.ts";

export interface Options {
  /** The default is all the cores that can be used. It never changes a result. */
  threads?: number;
  /** Hears of rows left out, names matched loosely and the like. The default is console.warn. */
  onWarning?: (warning: string) => void;
  /** The language of text for readers, such as "de". The default is English. */
  locale?: string;
  /** Translations, by their English message, that add to or override that language's. */
  messages?: Record<string, string>;
}

/** Which forecast is meant. Anything left out keeps its default. */
export type Settings = Omit<DeepPartial<Setup>, "election" | "threads">;

/** The requests that are about one forecast. */
export type ForecastOp = { [Name in Op]: "setup" extends keyof Args<Name> ? Name : never }[Op];

export interface Election {
  readonly info: ElectionInfo;
  forecast(settings?: Settings): Promise<Reply<"forecast">>;
  /** One seat, by code or name. */
  seat(seat: string, settings?: Settings): Promise<Reply<"seat">>;
  polls(settings?: Settings): Promise<Reply<"polls">>;
  /** Any request about a forecast of this election. */
  ask<Name extends ForecastOp>(
    op: Name,
    args: Omit<Args<Name>, "setup">,
    settings?: Settings,
  ): Promise<Reply<Name>>;
  /** Frees its memory. */
  close(): Promise<void>;
}

export interface Hustings {
  readonly threads: number;
  /** Opens a built-in id; under Node also a directory or a packed file, and in a browser a packed file's URL. */
  open(election: string): Promise<Election>;
  /** Opens the text of a packed file. */
  openPacked(packed: string): Promise<Election>;
  /** Any request at all. An open election is named in it by `info.election`. */
  ask<Name extends Op>(op: Name, args: Args<Name>): Promise<Reply<Name>>;
  /** The same answer as readable text, where the request has such a form. */
  report<Name extends Op>(op: Name, args: Args<Name>): Promise<string | undefined>;
  /** Ends the engine's threads. Node exits without this. */
  close(): void;
}

/** `resolveElection` says how to open what a name means. */
export async function createHustings(
  engine: Engine,
  resolveElection: (name: string) => Promise<Args<"open">>,
  readCatalogue: CatalogueReader,
  { onWarning = console.warn, locale, messages }: Options,
): Promise<Hustings> {
  try {
    if (locale ?? messages)
      await applyTranslation(engine, await loadTranslation(locale ?? "en", messages, readCatalogue));
  } catch (error) {
    engine.close();
    throw error;
  }
  const sendAndWarn = async <Name extends Op>(op: Name, args: Args<Name>, report: boolean) => {
    const response = await sendRequest(engine, op, args, { report });
    for (const warning of response.warnings) onWarning(warning);
    return response;
  };
  const requestValue: Hustings["ask"] = async (op, args) => (await sendAndWarn(op, args, false)).value;

  let openCount = 0;
  const openElection = async (from: Args<"open">): Promise<Election> => {
    const election = `election ${++openCount}`;
    const requestWithSetup = <Name extends ForecastOp>(
      op: Name,
      args: object,
      settings?: Settings,
    ): Promise<Reply<Name>> =>
      requestValue(op, { ...args, setup: { ...settings, election, threads: engine.threads } } as Args<Name>);
    return {
      info: await requestValue("open", { ...from, election }),
      forecast: (settings) => requestWithSetup("forecast", {}, settings),
      seat: (seat, settings) => requestWithSetup("seat", { seat }, settings),
      polls: (settings) => requestWithSetup("polls", {}, settings),
      ask: requestWithSetup,
      close: async () => void (await requestValue("close", { election })),
    };
  };

  return {
    threads: engine.threads,
    open: async (name) => openElection(await resolveElection(name)),
    openPacked: (packed) => openElection({ packed }),
    ask: requestValue,
    report: async (op, args) => (await sendAndWarn(op, args, true)).report,
    close: () => engine.close(),
  };
}
