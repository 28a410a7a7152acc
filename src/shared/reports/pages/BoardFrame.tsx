import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Square } from "../../engine/GameError.js";
import { isForOthers } from "./browser.js";
import { Button, useKeys } from "./controls.js";

/** Sizes in pixels. A board whose squares would be under `legible` starts zoomed in. */
const SQUARE = { legible: 5, comfortable: 24, largest: 112 };
const LABEL = { height: 16, digit: 8, gap: 6 };
/** In squares, around the board, for what is drawn astride its edge. */
const MARGIN = 0.2;
const ZOOM_STEP = 1.5;

/** A position to draw, and how. Each game has a component that takes this. */
export interface Scene<G> {
  readonly game: G;
  /** The game before the move that led here, if one did. */
  readonly before?: G | undefined;
  /** Squares to cross out as at fault. */
  readonly marks?: readonly Square[] | undefined;
  /** Squares to which a hint points. */
  readonly hints?: readonly Square[] | undefined;
  readonly zoom: Zoom;
  /** Called on each click or tap on the board. */
  onSquare?(square: Square, isShifted: boolean): void;
}

/** How large a board's squares are drawn. */
type Zoom = ReturnType<typeof useZoom>;

/** The size of the squares, which fit the board's room until they are zoomed by a button or by + and -. */
export function useZoom() {
  // `wanted` is the side of a square that was asked for, or 0 to fit the board.
  const [{ fitted, wanted }, setSize] = useState({ fitted: 0, wanted: 0 });
  const sized = (fitted: number, to: number) => ({
    fitted,
    wanted: to > fitted * 1.01 ? Math.min(to, SQUARE.largest) : 0,
  });
  const by = (factor: number) => setSize((size) => sized(size.fitted, (size.wanted || size.fitted) * factor));
  useKeys((event) => {
    // On many keyboards + is = with Shift.
    const factor = isForOthers(event) ? undefined : { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[event.key];
    if (factor) by(factor);
    return factor !== undefined;
  });
  const fit = (side: number) =>
    setSize((size) => sized(side, size.fitted === 0 && side < SQUARE.legible ? SQUARE.comfortable : size.wanted));
  return { side: wanted || fitted, isZoomed: wanted > 0, by, fit };
}

/** The two buttons that zoom. */
export function ZoomButtons({ zoom: { side, isZoomed, by } }: { zoom: Zoom }) {
  return (
    <div class="zoom">
      <Button icon="minus" label="Zoom out" isIdle={!isZoomed} onPress={() => by(1 / ZOOM_STEP)} />
      <Button icon="plus" label="Zoom in" isIdle={side >= SQUARE.largest} onPress={() => by(ZOOM_STEP)} />
    </div>
  );
}

interface FrameProps {
  readonly scene: Scene<unknown>;
  readonly columns: number;
  readonly rows: number;
  /** Numbers a row from the top. */
  rowLabel(row: number): number;
  /** The square that the view follows, if there is no mark or hint. */
  readonly mover: Square | undefined;
  /** The position in words, for those who cannot see it. */
  readonly description: string;
  /** SVG in which each square is one unit. */
  readonly children: ComponentChildren;
}

/** Frames a board with marks, and with axes that stay in view. It fits whatever room it is given. */
export function BoardFrame({ scene, columns, rows, rowLabel, mover, description, children }: FrameProps) {
  const { marks = [], hints = [], zoom, onSquare } = scene;
  const { side } = zoom;
  const frame = useRef<HTMLDivElement>(null);
  const focus = useRef<Square>({ row: 0, column: 0 });
  focus.current = marks[0] ?? hints[0] ?? mover ?? focus.current;
  const [width, height] = [columns + 2 * MARGIN, rows + 2 * MARGIN];
  const labelWidth = (count: number) => LABEL.digit * String(count - 1).length + LABEL.gap;
  const [leftWidth, belowHeight] = [labelWidth(rows), LABEL.height + LABEL.gap];
  const centreOf = (index: number) => (index + 0.5 + MARGIN) * side;

  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      const [across, down] = [element.offsetWidth - leftWidth - 1, element.offsetHeight - belowHeight - 1];
      if (across > 0) zoom.fit(Math.min(across / width, down / height, SQUARE.largest));
    });
    observer.observe(element, { box: "border-box" });
    return () => observer.disconnect();
  }, []);
  // Scrolls to what the last move was about, if that is out of view or near the edge.
  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    const along = (at: number, from: number, room: number) =>
      Math.abs(at - from - room / 2) > room / 2 - Math.min(2 * side, room / 4) ? at - room / 2 : from;
    if (!zoom.isZoomed) return;
    element.scrollTo(
      along(centreOf(focus.current.column), element.scrollLeft, element.clientWidth - leftWidth),
      along(centreOf(focus.current.row), element.scrollTop, element.clientHeight - belowHeight),
    );
  });

  /** Labels every 1, 2, 5, 10, 20... squares: the most that do not touch. */
  const labels = (count: number, room: number, edge: "top" | "left", labelOf: (index: number) => number) => {
    const every = [1, 2, 5, 10, 20, 50].find((each) => each * side >= room) ?? 100;
    return Array.from({ length: side > 0 ? count : 0 }, (_, index) => index)
      .filter((index) => labelOf(index) % every === 0)
      .map((index) => <span style={`${edge}: ${centreOf(index)}px`}>{labelOf(index)}</span>);
  };
  // A square beyond the edge is drawn astride it.
  const clamp = (value: number, count: number) => Math.max(-0.25, Math.min(value, count - 0.75));
  const outline = (name: string, shape: string) => (square: Square) => {
    const d = `M${clamp(square.column, columns)} ${clamp(square.row, rows)}${shape}`;
    return [<path class="halo" d={d} />, <path class={name} d={d} />];
  };
  const onClick = ({ clientX, clientY, shiftKey, currentTarget }: MouseEvent) => {
    const toSquares = (currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toSquares);
    onSquare?.({ row: Math.floor(y), column: Math.floor(x) }, shiftKey);
  };

  return (
    <div ref={frame} class={zoom.isZoomed ? "frame zoomed" : "frame"} style={`--shape: ${columns + 1} / ${rows + 1}`}>
      <div class="sheet" style={`grid: auto ${belowHeight}px / ${leftWidth}px auto`}>
        <div class="axis left">{labels(rows, LABEL.height, "top", rowLabel)}</div>
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys do what a click does */}
        <svg
          class="board"
          role="img"
          aria-label={description}
          viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}
          style={`width: ${width * side}px; height: ${height * side}px; --pixel: ${1 / (side || 1)}`}
          onClick={onClick}
        >
          {children}
          <g class="marks">
            {marks.map(outline("mark", "m.08 .08h.84v.84h-.84zm.6 .06l.18 .18m0 -.18l-.18 .18"))}
            {hints.map(outline("hint", "m.08 .08h.84v.84h-.84z"))}
          </g>
        </svg>
        <div class="axis below">{labels(columns, labelWidth(columns), "left", Number)}</div>
      </div>
    </div>
  );
}

/** The style that puts a piece on a square. The style sheet makes it glide there. */
export function standingOn({ row, column }: Square): string {
  return `transform: translate(${column}px, ${row}px)`;
}
