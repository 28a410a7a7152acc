import type { Title } from "../Outline.js";

/** A line of text that may be a board's title. */
export interface Caption extends Title {
  /** How many blank lines stand right above it, and right below it. */
  readonly above: number;
  below: number;
  /** How many blank lines of its gap come before it. */
  readonly depth: number;
  readonly isComment: boolean;
}

/** The text between two boards, before the first, or after the last. */
export interface Gap {
  /** The line that would be the title of the board above, and the one that would be that of the board below. */
  first?: Caption | undefined;
  last?: Caption | undefined;
  /** The first and the last `Title:` note. */
  firstNamed?: Caption;
  lastNamed?: Caption;
  /** Whether the last `Title:` note is on the line just above the next board. */
  namedTouches?: boolean;
  blanks: number;
  hasLog?: boolean;
}

/** Each board's title, and whether it could as well belong to a neighbour. */
export interface Titles {
  readonly titles: readonly (Title | undefined)[];
  readonly isUnclear: boolean;
}

/** Gives each board its title, from the gaps around them. Whether titles stand above or below is decided for the file. */
export function placeTitles(gaps: readonly Gap[]): Titles {
  const named = namedTitles(gaps);
  const { isBelow, isUnclear } = sideOfTitles(gaps);
  return {
    titles: named.map((title, index) => title ?? (isBelow ? gaps[index + 1]?.first : gaps[index]?.last)),
    isUnclear: isUnclear && named.includes(undefined),
  };
}

/** `Title:` names the board above it, unless the file starts with one and so shows that they lead. */
function namedTitles(gaps: readonly Gap[]): (Title | undefined)[] {
  const [head] = gaps as [Gap];
  const isNearerAbove = ({ lastNamed, blanks }: Gap) => lastNamed && lastNamed.depth < blanks - lastNamed.depth;
  const allLead =
    head.lastNamed && head.lastNamed === head.last && !gaps.at(-1)?.lastNamed && !gaps.slice(1).some(isNearerAbove);
  const leading = (gap: Gap) => {
    const isLikeFirst = head.namedTouches && gap.namedTouches && (gap === head || gap.lastNamed?.above);
    return allLead || isLikeFirst ? gap.lastNamed : undefined;
  };
  return gaps.slice(1).map((below, index) => {
    const trailing = below.firstNamed === leading(below) ? undefined : below.firstNamed;
    return trailing ?? leading(gaps[index] as Gap);
  });
}

function sideOfTitles(gaps: readonly Gap[]): { isBelow: boolean; isUnclear: boolean } {
  const head = gaps[0]?.last;
  const tail = gaps.at(-1)?.first;
  const between = gaps.slice(1, -1);
  const shared = between.flatMap(({ first, last }) => (first && first === last ? first : []));
  const apart = between.filter(({ first, last }) => last && first !== last).length;

  if (between.length === 0) {
    // With no other board to compare, only a comment that touches its bottom is a title.
    return { isBelow: !head && tail?.above === 0 && tail.isComment && !gaps[1]?.hasLog, isUnclear: false };
  }
  if (shared.length <= apart) {
    // Few lines could go either way. Those below are titles if every board has its own, and the first has none above.
    const firsts = gaps.slice(1).map(({ first, hasLog }) => (hasLog || first?.above === 0 ? first?.text : undefined));
    const isBelow = !firsts.includes(undefined) && new Set(firsts).size === firsts.length && !(head && apart > 0);
    return { isBelow, isUnclear: isBelow && apart > 0 };
  }

  // One line between two boards may belong to either. Three signs vote: is there a line to spare at the end or at the
  // start, which of those is worded like the rest (`Level 9`, `Level 10`), and which board are the lines nearer to?
  const wording = (title: Title | undefined) => title?.text.replace(/\d+/g, "0");
  const isLikeRest = (title: Title | undefined) => Number(wording(title) === wording(shared[0]));
  const votes =
    Number(tail !== undefined) -
    Number(head !== undefined) +
    (isLikeRest(tail) - isLikeRest(head)) +
    Math.sign(shared.reduce((sum, { above, below }) => sum + Math.sign(below - above), 0));
  return { isBelow: votes > 0, isUnclear: votes === 0 };
}
