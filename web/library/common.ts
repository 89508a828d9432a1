// What the library exports on every platform.

export { type Args, InputError, type Op, type Reply } from "../engine/engine.ts";
export type * as messages from "../engine/messages.ts";
export { toUserFile } from "../files/table.ts";
export type { Election, Hustings, Options, Settings } from "./hustings.ts";
