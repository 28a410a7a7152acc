import { createHash } from "node:crypto";

/** The SHA-256 of some content, in hex. */
export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}
