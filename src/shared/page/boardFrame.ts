import type { Square } from "../core/Diagnostic.js";
import { fill, svg } from "./dom.js";

/** On a larger board, labels would be too small to read. */
const MAX_LABELLED = 40;

/** An SVG in which each square is one unit, with axes and a layer for marks. `rowLabel` numbers a row from the top. */
export function boardFrame(
  columns: number,
  rows: number,
  rowLabel: (row: number) => number,
  layers: readonly SVGElement[],
) {
  const size = Math.min(0.6, 0.2 + Math.max(columns, rows) / 70);
  const label = (text: number, x: number, y: number) => svg("text", { x, y }, String(text));
  const labels =
    Math.max(columns, rows) > MAX_LABELLED
      ? []
      : [
          ...Array.from({ length: columns }, (_, column) => label(column, column + 0.5, rows + 0.45)),
          ...Array.from({ length: rows }, (_, row) => label(rowLabel(row), -0.45, row + 0.5)),
        ];
  const marks = svg("g", { class: "marks" });
  const element = svg(
    "svg",
    { class: "board", role: "img", viewBox: `-0.9 -0.3 ${columns + 1.4} ${rows + 1.2}` },
    svg("g", { class: "axes", "font-size": size }, labels),
    [...layers],
    marks,
  );
  element.style.maxWidth = `${4.5 * (columns + 1.4)}rem`;

  /** Crosses squares out. One beyond the edge is drawn astride it. */
  const mark = (squares: readonly Square[], description: string) => {
    const clamp = (value: number, count: number) => Math.max(-0.4, Math.min(value, count - 0.6));
    const crosses = squares.flatMap(({ row, column }) => {
      const d = `M${clamp(column, columns) + 0.14} ${clamp(row, rows) + 0.14}h.72v.72h-.72zm.52 .02l.18 .18m0 -.18l-.18 .18`;
      return [svg("path", { class: "halo", d }), svg("path", { class: "mark", d })];
    });
    fill(marks, crosses);
    element.setAttribute("aria-label", description);
  };
  return { element, mark };
}

/** Puts a piece on a square. The style sheet makes it glide there. */
export function place(piece: SVGElement, { row, column }: Square): void {
  piece.style.transform = `translate(${column}px, ${row}px)`;
}

/** The square under a pointer. */
export function squareAt(board: SVGSVGElement, { clientX, clientY }: MouseEvent): Square {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  return { row: Math.floor(y), column: Math.floor(x) };
}
