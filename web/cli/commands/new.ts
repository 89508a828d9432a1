import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type Args, sendRequest, InputError } from "../../engine/engine.ts";
import { DirectoryTransaction, listOutputEntries } from "../../output/atomic-write.ts";
import { formatDigestLine, getDigestPath } from "../../output/ownership.ts";
import { addInheritedFeeds } from "../../update/inherited-feeds.ts";
import type { Command, Invocation } from "../command.ts";
import { startCommandEngine } from "../election.ts";
import { printResult, requestValue } from "../output.ts";
import { openDraftBase, readDraftTables, tableOptions } from "../tables.ts";

function checkEmpty(directory: string): void {
  if (statSync(directory, { throwIfNoEntry: false })?.isFile() || listOutputEntries(directory).length > 0)
    throw new InputError(`${directory} already exists. Name a new directory first, and then the tables.`);
}

function parseAllocation(invocation: Invocation): Args<"draft">["allocation"] {
  const text = invocation.getText("allocation");
  if (text === undefined) return undefined;
  if (!["party_list", "mixed_member"].includes(invocation.getText("counting") ?? ""))
    throw new InputError("--allocation needs --counting party_list or --counting mixed_member.");
  try {
    return JSON.parse(text) as Args<"draft">["allocation"];
  } catch (error) {
    throw new InputError(`--allocation is not valid JSON: ${text}`, { cause: error });
  }
}

async function writeNewDirectory(directory: string, files: { name: string; text: string }[]): Promise<void> {
  using transaction = await DirectoryTransaction.begin(directory);
  checkEmpty(directory);
  for (const { name, text } of files) {
    await transaction.stageFile(name, text);
    // `fit` may replace the copied parameters until they are edited.
    if (name === "parameters.json") await transaction.stageFile(getDigestPath(name), formatDigestLine(text));
  }
  transaction.commit();
}

export const command: Command = {
  operands: "DIRECTORY [TABLE...]",
  options: {
    from: { value: "ELECTION", help: "start from a copy of this election, and add the tables to it" },
    name: { value: "NAME", help: "the election's name (default: the directory's)" },
    date: { value: "DATE", help: "election day, as YYYY-MM-DD (default: 30 days after the latest poll)" },
    "last-date": { value: "DATE", help: "the day of the last election" },
    counting: {
      value: "RULE",
      help: "plurality (the default), preferential, optional_preferential, party_list or mixed_member",
    },
    allocation: {
      value: "JSON",
      help: 'the rules for party lists, such as {"method": "dhondt", "national_threshold": 0.05}',
    },
    ...tableOptions,
  },
  async run(invocation) {
    const directory = invocation.getOperand(0);
    checkEmpty(directory);
    const from = invocation.getText("from");
    const fixed = ["counting", "allocation", "last-date"].find((option) => invocation.hasOption(option));
    if (from && fixed)
      throw new InputError(`--${fixed} cannot be changed with --from. Edit election.json afterwards.`);
    const engine = await startCommandEngine(invocation, 1);
    const args = {
      ...(from ? await openDraftBase(engine, from) : {}),
      tables: await readDraftTables(invocation, invocation.operands.slice(1)),
      name: invocation.getText("name") ?? (from ? "" : basename(resolve(directory))),
      date: invocation.getText("date"),
      last_date: invocation.getText("last-date"),
      counting: invocation.getText("counting"),
      allocation: parseAllocation(invocation),
      save: true,
    };
    const { value, report = "" } = await sendRequest(engine, "draft", args, { report: true });
    if (!value.ok) throw new InputError(`${directory} was not made.\n${report.trimEnd()}`);
    const formatted = await requestValue(engine, "format-files", { files: value.files });
    await writeNewDirectory(
      directory,
      from ? addInheritedFeeds(formatted.files, from, value.polls[0]?.end) : formatted.files,
    );
    const files = value.files.map(({ name }) => name);
    printResult(
      invocation,
      { ...value, files },
      `${report}Wrote ${directory}. Next: hustings forecast ${directory}`,
    );
  },
};
