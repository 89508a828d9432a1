import { readFileSync, statSync } from "node:fs";
import { InputError } from "../../engine/engine.ts";
import { writeFileAtomically } from "../../output/atomic-write.ts";
import { checkNotInput } from "../../output/ownership.ts";
import type { Command } from "../command.ts";
import { startCommandEngine, openElection } from "../election.ts";
import { printResult, requestValue } from "../output.ts";

/** Only an empty file or another packed election is replaced. */
function checkReplaceable(path: string): void {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status?.isFile() || status.size === 0) return;
  if (/^\{"format":\d+,"hustings":"packed election"/.test(readFileSync(path).toString("utf8", 0, 64))) return;
  throw new InputError(
    `${path} exists, and is not a file that pack wrote. Move it, or choose another with --out.`,
  );
}

export const command: Command = {
  operands: "ELECTION",
  options: {
    out: { value: "FILE", help: "where to write it (default: ID.hustings.json)" },
    lean: { help: "keep only what a plain forecast needs" },
  },
  async run(invocation) {
    const engine = await startCommandEngine(invocation, 1);
    const { election } = await openElection(engine, invocation.getOperand(0));
    const { packed, ...about } = await requestValue(engine, "pack", {
      election,
      lean: invocation.hasOption("lean"),
    });
    const file = invocation.getText("out") ?? `${about.id.replace(/[^\p{L}\p{N}-]+/gu, "-")}.hustings.json`;
    checkNotInput(file, [election]);
    checkReplaceable(file);
    await writeFileAtomically(file, packed);
    const bytes = Buffer.byteLength(packed);
    printResult(
      invocation,
      { file, bytes, ...about },
      `Packed ${about.name} into ${file} (${Math.ceil(bytes / 1000)} KB).`,
    );
  },
};
