import { fileURLToPath } from "node:url";

/** A path in the checkout or the installed package. Sources and bundles alike lie two directories down. */
export function getPackagePath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}
