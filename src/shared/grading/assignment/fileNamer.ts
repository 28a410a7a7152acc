import { sha256 } from "./sha256.js";

/** A text with all that some file system forbids in a name turned into `_`. */
function safeName(text: string): string {
  const name = text.replace(/[^\p{L}\p{M}\p{N} @.,'()+_-]|^[. ]|[. ]$/gu, "_");
  // Windows keeps names such as `con` and `aux.txt` for devices.
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name) ? `_${name}` : name;
}

/** The name under which to hand in a level. It is never cut short, as it must still match the level's. */
export function handInName(levelName: string): string {
  return `${safeName(levelName)}.txt`;
}

/** Makes a function that gives each text a safe file name, which no other has in any letter case. */
export function fileNamer(): (text: string) => string {
  const taken = new Set<string>();
  return (text) => {
    // 56 characters of 4 bytes each leave room for the hash and an extension in a name of 255 bytes.
    const safe = [...safeName(text)].slice(0, 56).join("");
    const name = safe === text && !taken.has(safe.toLowerCase()) ? safe : `${safe}-${sha256(text).slice(0, 8)}`;
    taken.add(name.toLowerCase());
    return name;
  };
}
