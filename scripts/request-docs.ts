// Writes docs/requests.md from the engine's message types. Usage: node scripts/request-docs.ts

import { readFileSync, writeFileSync } from "node:fs";
import { writeMessageTypes } from "./build/message-types.ts";

const INTRODUCTION = `# The engine's requests

The arguments of each request that the [library's](library.md) \`ask(op, args)\` sends. An argument other than an election's id, a table or \`since\` may be left at its
default. \`Election.ask\` fills in \`setup\` from its \`settings\`. The package's types describe the replies.
\`node scripts/request-docs.ts\` writes this page from the headers in \`src/api/messages\`.
`;

/** An optional one-line comment, then a member's name and type. */
const MEMBER = /(?:^ {2}\/\*\* (.*) \*\/\n)?^ {2}("?[\w-]+"?)\??: (.*);$/gm;

/** The page for `types`, the text of web/engine/messages.ts. */
export function formatRequestDocs(types: string): string {
  const findBody = (name: string): string | undefined =>
    new RegExp(`^export interface ${name} \\{\\n([^]*?)^\\}`, "m").exec(types)?.[1];
  const escapeCell = (text: string): string => text.replaceAll("|", "\\|");
  const referencedTypes = new Set<string>();
  const formatMembers = (typeName: string): string => {
    const rows = [...(findBody(typeName) ?? "").matchAll(MEMBER)].map(([, comment = "", name, type = ""]) => {
      const expanded = type.replace(
        /\w+/g,
        (word) => new RegExp(`^export type ${word} = (".*");`, "m").exec(types)?.[1] ?? word,
      );
      for (const word of type.match(/\w+/g) ?? []) if (findBody(word)) referencedTypes.add(word);
      return `| \`${name}\` | \`${escapeCell(expanded)}\` | ${escapeCell(comment)} |\n`;
    });
    return `| Argument | Type | Note |\n|---|---|---|\n${rows.join("")}`;
  };
  const sections = [...(findBody("Requests") ?? "").matchAll(MEMBER)].map(
    ([, comment, op = "", type = ""]) => {
      const [, args = "", reply] = /args: (\w+); reply: (.+) \}/.exec(type) ?? [];
      return `### ${op.replaceAll('"', "")}\n\n${comment ? `${comment} ` : ""}The reply is \`${reply}\`.\n\n${formatMembers(args)}`;
    },
  );
  // The loop also visits the types that formatMembers() adds during it.
  const typeSections: string[] = [];
  for (const name of referencedTypes)
    if (!name.endsWith("Reply")) typeSections.push(`### ${name}\n\n${formatMembers(name)}`);
  return [INTRODUCTION, "## Requests\n", ...sections.sort(), "## Types\n", ...typeSections.sort()].join("\n");
}

if (import.meta.main) {
  writeMessageTypes();
  writeFileSync("docs/requests.md", formatRequestDocs(readFileSync("web/engine/messages.ts", "utf8")));
}
