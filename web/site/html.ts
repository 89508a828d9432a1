// HTML and SVG from templates in which every value is text unless it is itself markup.

export class Markup {
  readonly text: string;
  /** Only for text that is already safe as markup. */
  constructor(text: string) {
    this.text = text;
  }
}

type TemplateValue = string | number | Markup | false | undefined | TemplateValue[];

function renderValue(value: TemplateValue): string {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(renderValue).join("");
  if (value === false || value === undefined) return "";
  return String(value)
    .replace(/\p{Cc}/gu, " ") // XML forbids most control characters, even escaped
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...values: TemplateValue[]): Markup {
  return new Markup(parts.map((part, i) => part.replace(/\n\s+/g, "\n") + renderValue(values[i])).join(""));
}
