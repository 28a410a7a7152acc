/** A course's own glyph for each kind of square. Each is one character, and only `floor` may be a space. */
export interface DeclaredGlyphs {
  readonly wall: string;
  readonly floor: string;
  readonly player: string;
  readonly crate: string;
  readonly storage: string;
  readonly storedCrate?: string | undefined;
  readonly storedPlayer?: string | undefined;
}

/** A course's own name for each step: one character, or a word. Case means nothing. */
export type DeclaredSteps = Readonly<Record<"up" | "down" | "left" | "right", string>>;

/** How a course writes boards and moves. No text could tell us, as one course's `D` goes down and another's right. */
export interface DeclaredNotation {
  readonly board?: DeclaredGlyphs | undefined;
  readonly moves?: DeclaredSteps | undefined;
}
