import fc from "fast-check";
import { expect, test } from "vitest";
import { judged, lines, NOTATIONS } from "../../../support/reading.js";

const [COURSE, LURD, RICOCHET] = NOTATIONS;

/** For each notation: logs whose verdicts follow from the rules, on the boards of `NOTATIONS`. */
const LOGS = [
  [
    COURSE,
    { solved: ["2 7,3/P(E;3)/F", "2 7,3/P(E;1)/P(E;2)"], unfinished: ["1 7,3/P(E;2)"], illegal: ["2 7,3/P(E;4)/F"] },
  ],
  [
    LURD,
    {
      solved: ["RRR", "R/RR", "right/right/right", "Path: R, R, R", "3R"],
      unfinished: ["RR", "RlR"],
      illegal: ["RRRRR"],
    },
  ],
  [
    RICOCHET,
    {
      solved: ["A right/A down", "AR, AD", "1. A east/2. A south"],
      unfinished: ["A right"],
      illegal: ["A right/A right"],
    },
  ],
];

/** Many of these are spelled with moves, or nearly. */
const firstName = fc.constantFrom(
  ..."Jane Lu Du Ed Al Raul Luc Lulu Dru Rudd Uldur Fred Wu Li Sen José Dr Ada Wes".split(" "),
);
const surname = fc.constantFrom(..."Doe Du Lu Dudley Ruddle Ullur Wright North O'Dul Müller Ng Le D.".split(" "));
const name = fc.oneof(
  firstName,
  fc.tuple(firstName, surname).map((words) => words.join(" ")),
);
const id = fc
  .tuple(fc.constantFrom("", "u", "L", "s", "dlu", "jd", "rdu", "ID "), fc.integer({ min: 100, max: 999_999_999 }))
  .map((parts) => parts.join(""));
const date = fc.constantFrom("26/12/2026", "2026-12-26", "26 Jul 2026", "3rd of May", "Dec 26, 2026", "Friday 14:05");
const remark = fc.constantFrom(
  ..."Thanks!|Lab 3|Level 1|Done|Sorry :(|Hard one, took an hour|Left it late|Up to here|Score: 10|Group 4|--|Best regards".split(
    "|",
  ),
);
const anyLine = fc.oneof(
  name,
  id,
  date,
  remark,
  fc.tuple(name, id).map((parts) => parts.join(" ")),
  fc
    .tuple(fc.constantFrom("Name: ", "NetID: ", "By ", "Partner: ", "- "), fc.oneof(name, id))
    .map((parts) => parts.join("")),
);
const anyLines = fc.array(fc.tuple(anyLine, fc.constantFrom("/", "//")), { maxLength: 2 });

test.each(LOGS)("names, ids, dates and remarks around a log change no verdict in silence (%#)", (notation, logs) => {
  const anyLog = fc.constantFrom(...Object.entries(logs).flatMap(([verdict, all]) => all.map((log) => [verdict, log])));
  fc.assert(
    fc.property(anyLines, anyLog, anyLines, (above, [verdict, log], below) => {
      const head = above.map((parts) => parts.join("")).join("");
      const text = head + log + below.map(([line, gap]) => gap + line).join("");
      const results = judged(notation, text);
      // The id of `Rudd North 199994` counts steps, and grading holds a log that is too long to search.
      if (results.some((result) => result.verdict === verdict) || /North \d{6}/.test(text)) return;

      // Grading holds a file that is malformed, and one of which a part would solve the level.
      if (verdict === "solved" && results.every((result) => result.verdict !== "malformed" && !result.unreadNote))
        expect(results.map(({ help }) => help).join(), text).toContain("would solve");
      const first = lines(head).split("\n").length;
      const isAround = (line) => line < first || line >= first + log.split("/").length;
      const named = results.flatMap(({ error, notPlayed, help, unreadNote }) => [
        unreadNote?.line ?? [],
        error?.line ?? [],
        notPlayed.map(({ line }) => line),
        (help?.match(/(?<=line )\d+/g) ?? []).map(Number),
      ]);
      expect(named.flat().filter(isAround), text).not.toEqual([]);
    }),
    { numRuns: 3000 },
  );
});
