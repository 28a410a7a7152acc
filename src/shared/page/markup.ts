import { UNPRINTABLE, unicodeEscape } from "../reports/printable.js";

/** HTML that `tag` wrote. */
export interface Markup {
  readonly html: string;
}

/** What a tag may hold. A string is always text, never markup; the rest is left out. */
export type Content = Markup | string | false | null | undefined;

/** Users' text, made harmless between tags and in a quoted attribute. */
function escaped(text: string): string {
  return text
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(UNPRINTABLE, (character) => ("\n\t".includes(character) ? character : unicodeEscape(character)));
}

/** An element as text, for what a page must show with scripts off. In a browser, `html` does the same job. */
export function tag(
  name: keyof HTMLElementTagNameMap,
  attributes: Readonly<Record<string, string | false | undefined>>,
  ...contents: (Content | readonly Content[])[]
): Markup {
  let html = `<${name}`;
  for (const [key, value] of Object.entries(attributes)) if (value) html += ` ${key}="${escaped(value)}"`;
  // A parser drops the first line break of a pre, which must not be the content's own.
  html += name === "pre" ? ">\n" : ">";
  for (const content of contents.flat())
    if (content) html += typeof content === "string" ? escaped(content) : content.html;
  return { html: `${html}</${name}>` };
}
