import { type Engine, sendRequest } from "../engine/engine.ts";
import type { Locale } from "../engine/messages.ts";
import { createLocale } from "./locale.ts";
import { DEFAULT_TRANSLATION, type Translation } from "./translate.ts";

/** The locale as the engine and the interface take it. `modelName` is what a house style calls the forecast. */
export function toEngineLocale({ tag, messages }: Translation, modelName?: string): Partial<Locale> {
  const renamed = modelName
    ? { ...messages, Hustings: modelName.replace(/[{}]/g, "").replaceAll("'", "’") }
    : messages;
  // The engine's own formats are British English.
  return tag === DEFAULT_TRANSLATION.tag ? { messages: renamed } : createLocale(tag, renamed);
}

/** Sets the language of the engine's later replies. Open elections afterwards, since their names are localised. */
export async function applyTranslation(
  engine: Engine,
  translation: Translation,
  modelName?: string,
): Promise<void> {
  await sendRequest(engine, "use-locale", { locale: toEngineLocale(translation, modelName) });
}
