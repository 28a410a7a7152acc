import { describe, expect, test } from "vitest";
import { replay } from "../../../../src/ricochet/index.js";
import { Source } from "../../../../src/shared/engine/Source.js";
import { figure, listed, quoted, rounded } from "../../../../src/shared/engine/text/words.js";
import { decode } from "../../../../src/shared/system/files/readFile.js";
import { check } from "../../../../src/sokoban/index.js";
import { fixture } from "../../../support/cli.js";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test("every encoding gives the same text", () => {
  const text = "Zoë’s €5";
  const saved = [
    Buffer.from(text),
    Buffer.from(`\ufeff${text}`),
    utf16(text),
    utf16(text).swap16(),
    Buffer.from("Zo\xeb\x92s \x805", "latin1"),
  ];
  expect(saved.map((bytes) => decode("", bytes).text)).toEqual(Array(5).fill(text));
});

test.each([
  ["{\\rtf1\\ansi", "RTF"],
  ["%PDF-1.7", "PDF"],
  ["PK\x03\x04\x14\0[Content_Types].xml", "Word"],
  ["\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0>", "DOC"],
  ["\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "PNG"],
  ["\xff\xd8\xff\xe0\0\x10JFIF", "JPG"],
  ["GIF89a\x01\0\x01", "GIF"],
])("%j is not text", (bytes, kind) => {
  expect(() => decode("a.txt", Buffer.from(bytes, "latin1"))).toThrow(
    expect.objectContaining({
      code: "not-text",
      message: expect.stringContaining(kind),
      help: expect.stringContaining("Plain Text"),
    }),
  );
});

test("a NUL is named and pointed at, unless it only pads the end", () => {
  expect(() => decode("a.txt", Buffer.from("4 8,8\nW\0(\0"))).toThrow(
    expect.objectContaining({ code: "not-text", help: expect.stringContaining("UTF-16"), line: 2, column: 2 }),
  );
  expect(decode("a.txt", Buffer.from("RRR\n\0\0\0")).text).toBe("RRR\n");
});

test("a title that starts like a zip is text", () =>
  expect(decode("", Buffer.from("PK: my game")).text).toBe("PK: my game"));

describe.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["mixed line ends", (text) => text.replace(/\n(.*)\n(.+)\n/g, "\r\n$1\n$2\r")],
  ["no final newline", (text) => text.trimEnd()],
  ["blank lines around it", (text) => `\n \n${text}\n\n`],
  ["trailing space", (text) => text.replaceAll("\n", " \t\u00a0\n")],
  ["an indent", (text) => text.replace(/^/gm, "\t  ")],
  ["a fence", (text) => `\`\`\`text\n${text}\`\`\`\n`],
  ["a comment above", (text) => `# Zoë, lab 3\n\n${text}`],
])("a file with %s", (_, saved) => {
  const essence = ({ verdict, board, counts, error, warnings }) => ({
    verdict,
    board,
    counts,
    code: error?.code,
    warnings,
  });

  test.each(["example.txt", "mistake.txt", "collection.sok"])("is the same Sokoban game as %s", (name) => {
    const text = fixture(`sokoban/${name}`);
    expect(check(saved(text)).map(essence)).toEqual(check(text).map(essence));
  });

  test("is the same Ricochet game", () => {
    const [board, moves] = ["board", "moves"].map((name) => fixture(`ricochet/${name}.txt`));
    expect(replay(saved(board), saved(moves))).toMatchObject({ verdict: "solved", counts: { moves: 3 }, warnings: [] });
  });
});

test("places are true under any line ends, in any order of asking", () => {
  const source = new Source("", "a\r\nbc\rd\n\ne");
  expect([9, 4, 0, 6, 3].map((offset) => source.place(offset)).map(({ line, column }) => `${line}:${column}`)).toEqual([
    "5:1",
    "2:2",
    "1:1",
    "3:1",
    "2:1",
  ]);
});

test("words", () => {
  expect([1.005, 2.675, 0.125, 19.27272, 0.1 + 0.2].map(rounded)).toEqual([1.01, 2.68, 0.13, 19.27, 0.3]);
  expect([figure(999), figure(1234567), listed([..."abcd"], 2), quoted("x".repeat(99)).length]).toEqual([
    "999",
    "1,234,567",
    "a, b and 2 more",
    62,
  ]);
});
