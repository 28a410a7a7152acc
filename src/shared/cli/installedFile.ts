import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A file that the build put beside this command's bundle. */
export function installedFile(name: string): string {
  return readFileSync(join(__dirname, name), "utf8");
}
