import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../engine/engine.ts";
import { isBuiltIn, listRealElections } from "../../library/built-in.ts";
import { writeFileAtomically } from "../../output/atomic-write.ts";
import { checkNotInput, formatDigestLine, getDigestPath } from "../../output/ownership.ts";
import type { Command } from "../command.ts";
import { startCommandEngine, openElection, threadsOption } from "../election.ts";
import { printResult, requestValue } from "../output.ts";
import { showElapsedTime, showProgress } from "../progress.ts";

/** A directory keeps its own parameters. Nothing else has a place for them. */
function getDefaultOutputPath(name: string): string {
  if (!isBuiltIn(name) && statSync(name).isDirectory()) return join(name, "parameters.json");
  throw new InputError(`${name} is not a directory, so say where the parameters go: --out FILE.`);
}

/** The digest line of the file at `path`, or "" if it is absent or empty. Throws if the user made or edited it. */
function checkReplaceable(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return "";
  const text = readFileSync(path, "utf8");
  if (text === "") return "";
  const digestPath = getDigestPath(path);
  const line = formatDigestLine(text);
  if (existsSync(digestPath) && readFileSync(digestPath, "utf8").includes(line)) return line;
  throw new InputError(
    `${path} has been edited, or was not written by fit. Move it, choose another file with --out, or replace it with --force.`,
  );
}

export const command: Command = {
  operands: "ELECTION",
  options: {
    from: {
      value: "ELECTION",
      repeat: true,
      help: "an earlier election to learn from (default: the built-in ones)",
    },
    out: { value: "FILE", help: "where to write (default: parameters.json in the election's directory)" },
    force: { help: "replace the file even if it has been edited" },
    ...threadsOption,
  },
  async run(invocation) {
    const engine = await startCommandEngine(invocation);
    // The file that a fit replaces may be invalid.
    const { election, date } = await openElection(engine, invocation.getOperand(0), { parameters: false });
    const out = invocation.getText("out") ?? getDefaultOutputPath(election);
    const earlier = listRealElections().flatMap((other) =>
      other.past && other.date < date ? [other.id] : [],
    );
    const from = [...new Set(invocation.hasOption("from") ? invocation.getList("from") : earlier)].filter(
      (name) => name !== election,
    );
    checkNotInput(out, [election, ...from]);
    const previousDigestLine = invocation.hasOption("force") ? "" : checkReplaceable(out);
    for (const [index, name] of from.entries()) {
      showProgress(index, from.length, `reading ${name}`);
      await openElection(engine, name);
    }
    const { parameters, fitted_on, summary } = await showElapsedTime("Fitting", () =>
      requestValue(engine, "fit", { election, from, threads: engine.threads }),
    );
    const text = `${parameters.trimEnd()}\n`;
    // Both digests are recorded first, so that whichever version survives a kill can be replaced.
    if (statSync(out, { throwIfNoEntry: false })?.isFile() ?? true)
      await writeFileAtomically(getDigestPath(out), previousDigestLine + formatDigestLine(text));
    await writeFileAtomically(out, text);
    printResult(
      invocation,
      { out, fitted_on, parameters: JSON.parse(parameters) as unknown },
      `${summary.trimEnd()}\n\nWrote ${out}.`,
    );
  },
};
