// The page's side of the Data view's style editor: src/ui/views/data/style_editor.cpp.

import { InputError } from "../engine/engine.ts";
import { applyTranslation } from "../i18n/apply-translation.ts";
import { decodeDataUrl, encodeDataUrl } from "../site/base64.ts";
import type { Host } from "../site/host.ts";
import { STYLE_FILE } from "../site/manifest.ts";
import { type Branding, createBranding, formatColourCss, resolveFontFaces } from "../style/branding.ts";
import { type FontFaceName, type HouseStyle, parseHouseStyle, parseStyleFile } from "../style/house-style.ts";
import { type ActiveStyle, type LoadedStyle, STYLE_KEY } from "./active-style.ts";
import { pickFiles, saveFile } from "./file-transfer.ts";
import { decodeLinkValue } from "./link-codec.ts";
import type { ServiceContext } from "./services.ts";
import { storeText } from "./storage.ts";
import { loadTypefaces } from "./typefaces.ts";

export interface EditStyleArgs {
  action: "apply" | "open" | "save" | "reset" | "logo" | "logo_dark" | FontFaceName;
  form: Pick<Branding, "name" | "byline" | "source" | "method" | "light" | "dark">;
}

const rejectFileReference = (path: string): Promise<never> =>
  Promise.reject(new InputError(`${path} is missing. Choose it together with the style file.`));

function activateStyle(custom: HouseStyle): ActiveStyle {
  const branding = createBranding(custom);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(formatColourCss(branding));
  document.adoptedStyleSheets = [sheet];
  return { branding, custom };
}

/** `linked` is the `style` key of a link, and `stored` the JSON in this browser's storage. */
export async function loadCustomStyle(host: Host, linked: string | null, stored = ""): Promise<LoadedStyle> {
  // A link's fonts are ignored, since the font rasteriser trusts its input.
  const json: unknown = linked
    ? { ...(await decodeLinkValue(linked)), fonts: undefined }
    : JSON.parse(stored);
  const custom = await parseHouseStyle(json, rejectFileReference);
  const readFont = (name: string) => {
    const font = custom.fonts?.[name as FontFaceName];
    return font ? Promise.resolve(decodeDataUrl(font)) : host.readAsset(name);
  };
  return { style: activateStyle(custom), faces: await loadTypefaces(readFont, resolveFontFaces(custom)) };
}

export async function loadHouseStyle({ host, style }: ServiceContext): Promise<HouseStyle | undefined> {
  if (style.custom || !host.manifest.branding) return style.custom;
  return JSON.parse(new TextDecoder().decode(await host.readAsset(STYLE_FILE))) as HouseStyle;
}

const readPickedFile = async (file: File): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

async function openStyleFile(files: File[]): Promise<HouseStyle> {
  const styleFile = files.find(({ name }) => /\.json$/i.test(name));
  if (!styleFile) throw new InputError("Choose a .json style file, with any logo and fonts that it names.");
  return parseStyleFile(styleFile.name, await styleFile.text(), (path) => {
    const file = files.find(({ name }) => name === path.split("/").at(-1));
    return file ? readPickedFile(file) : rejectFileReference(path);
  });
}

/** Undefined if the user cancels. */
async function applyStyleEdit(
  { action, form }: EditStyleArgs,
  context: ServiceContext,
): Promise<HouseStyle | undefined> {
  const isLogo = action === "logo" || action === "logo_dark";
  const needsFile = action !== "apply" && action !== "save";
  // The picker must open before any await, while the click still counts as the user's.
  const files = needsFile
    ? await pickFiles({ accept: action === "open" ? "" : isLogo ? ".svg,.png" : ".ttf,.otf" })
    : [];
  if (needsFile && files.length === 0) return undefined;
  if (action === "open") return openStyleFile(files);
  const { name, byline, source, method, light, dark } = form;
  const edited = {
    ...(await loadHouseStyle(context)),
    name,
    byline,
    source,
    method,
    colours: { light, dark },
  };
  const picked = files[0] && {
    [action]: encodeDataUrl("application/octet-stream", await readPickedFile(files[0])),
  };
  return parseHouseStyle(
    { ...edited, ...(picked && (isLogo ? picked : { fonts: { ...edited.fonts, ...picked } })) },
    rejectFileReference,
  );
}

export async function editStyle(
  args: EditStyleArgs,
  context: ServiceContext,
): Promise<{ branding?: Branding }> {
  if (args.action === "reset") {
    await storeText(STYLE_KEY, undefined);
    location.reload();
    return {};
  }
  const edited = await applyStyleEdit(args, context);
  if (!edited) return {};
  const previousFonts = (await loadHouseStyle(context))?.fonts;
  if (args.action === "save") saveFile("style.json", [JSON.stringify(edited, null, 2)]);
  await storeText(STYLE_KEY, JSON.stringify(edited));
  context.style = activateStyle(edited);
  await applyTranslation(await context.host.engine, context.translation, edited.name);
  // The interface loads its fonts once.
  if (JSON.stringify(edited.fonts ?? {}) !== JSON.stringify(previousFonts ?? {})) location.reload();
  return { branding: context.style.branding };
}
