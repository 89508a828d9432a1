import { readFileSync } from "node:fs";
import { getPackagePath } from "../../web/engine/paths.ts";

/** The fenced blocks of docs/tutorial.md, in order. A table's block names its file. */
export const tutorialBlocks = [
  ...readFileSync(getPackagePath("docs/tutorial.md"), "utf8").matchAll(/^```(\w+) ?(.*)\n([^]*?)^```/gm),
].map(([, language = "", file = "", text = ""]) => ({ language, file, text }));

export const getTutorialTable = (name: string): string =>
  tutorialBlocks.find(({ file }) => file === name)?.text ?? "";
