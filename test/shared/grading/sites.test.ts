import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BEST, each, gradeOf, HALVED, ILLEGAL, LONG, lab, ONE_LEVEL, TIMED } from "../../support/lab.js";
import { unzipped, zipOf } from "../../support/zip.js";

const daysOf = ({ results }) => Object.fromEntries(results.students.map(({ id, daysLate }) => [id, daysLate]));

describe("Canvas", () => {
  const sheet = (...rows) => `Student,ID,Lab 3 (6)\n    Points Possible,,30.00\n${rows.join("\n")}\n`;
  const NUMBERED = each(
    BEST,
    "team_3_3104_90003_level1.txt",
    "4_LATE_3105_90004_level1.txt",
    "doejane_3143_207797_20231234_level1.txt",
  );

  test("a name with numbers is split as the other files are", async () => {
    expect(await gradeOf(NUMBERED, {}, HALVED)).toMatchObject({ held: [], totals: { 3104: 10, 3105: 5, 3143: 10 } });
    expect((await gradeOf(each(BEST, "team_3_3104_90003_level1.txt", "team_3_3104_90004_level2.txt"))).totals).toEqual({
      3104: 30,
    });
  });

  test("or as the roster says, or else is held", async () => {
    const { grade } = lab(each(BEST, "team_3_3104_90003_level1.txt"));
    expect((await grade()).held).toEqual(["team_3_3104 unclear-student"]);
    expect((await grade({ sheet: sheet("Ann,3104,") })).totals).toEqual({ 3104: 10 });
    expect((await grade({ sheet: sheet("Ann,3104,", "Bo,3,") })).totals).toEqual({ 3: null, 3104: null });
  });

  test("an id that comes under two names gets no 0 in the gradebook", async () => {
    const names = ["ann", "bo", "cy", "di", "ed"];
    const others = names.map((name, id) => `${name}_1${id}_90${id}_level1.txt`);
    const { grade, read } = lab(each(BEST, ...others, "doejane_31_911_level1.txt", "roejane_31_912_level2.txt"));
    const rows = (mark) => sheet(...names.map((name, id) => `${name},1${id},${mark}`), '"Roe, Jane",31,');
    expect((await grade({ sheet: rows("") })).held).toContain("31 unclear-student");
    expect(read("out/gradebook.csv")).toBe(sheet(...names.map((name, id) => `${name},1${id},10`)));
  });

  test("the other members of a group keep their cells", async () => {
    const { grade, read } = lab(each(BEST, "leeandpark_11_901_level1.txt", "dejosmara_13_902_level1.txt"));
    const rows = (mark) => sheet(`"Lee, Ann",11,${mark}`, '"Park, Bo",12,', `"de José, María",13,${mark}`);
    expect((await grade({ sheet: rows("") })).held).toEqual(["12 maybe-group"]);
    expect(read("out/gradebook.csv")).toBe(rows(10).replace('"Park, Bo",12,\n', ""));
  });

  test("but a student's own name, however it is cleaned, makes no group", async () => {
    const files = each(BEST, "dejosmara_13_902_level1.txt", "obrienzoe_14_903_level1.txt", "李明_15_904_level1.txt");
    const roster = sheet('"Park, Bo",12,', '"de José, María",13,', `"O'Brien, Zoë",14,`, "李 明,15,");
    expect(await gradeOf(files, { sheet: roster })).toMatchObject({ held: [], totals: { 12: 0 } });
  });

  test("one group among many students is enough", async () => {
    const names = ["ann", "bo", "cy", "di", "projectgroup1"];
    const files = each(BEST, ...names.map((name, id) => `${name}_1${id}_90${id}_level1.txt`));
    const roster = sheet(...[...names.with(4, "Jane"), "Ed"].map((name, id) => `${name},1${id},`));
    expect(await gradeOf(files, { sheet: roster })).toMatchObject({ held: ["15 maybe-group"], totals: { 14: 10 } });
  });

  test("a student who was not assigned the work is in no table's figures", async () => {
    const { grade, read } = lab(each(BEST, "ann_11_1_level1.txt"));
    const rows = (mark) => sheet(`Ann,11,${mark}`, "Bo,12,N/A");
    expect(await grade({ sheet: rows("") })).toMatchObject({ held: [], totals: { 11: 10, 12: null } });
    expect(read("out/gradebook.csv")).toBe(sheet("Ann,11,10"));
  });

  test("feedback opens as the kind of file that it answers", async () => {
    const zip = await zipOf({ "level1.txt": BEST });
    const { grade, path, read, write } = lab({
      "ann_11_1_lab.zip": zip,
      ...each(BEST, "bo_12_2_level1.txt", "bo_12_3_level2.txt", "bo_12_4_report.pdf"),
    });
    await grade();
    expect(Object.keys(await unzipped(path("out/return.zip")))).toEqual([
      "ann_11_1_feedback.zip",
      "bo_12_3_feedback.txt",
    ]);
    write("inner.zip", (await unzipped(path("out/return.zip"), Buffer.from))["ann_11_1_feedback.zip"]);
    expect(await unzipped(path("inner.zip"))).toEqual({ "feedback.txt": read("out/feedback/11.txt") });
  });

  test("anonymous marking has ids of its own, which fit no gradebook", async () => {
    const { grade, path } = lab(each(BEST, "anon_a7Xk2_901_level1.txt", "LATE_anon_12345_902_level1.txt"), HALVED);
    expect((await grade()).totals).toEqual({ a7Xk2: 10, 12345: 5 });
    expect(Object.keys(await unzipped(path("out/return.zip")))).toContain("anon_a7Xk2_901_feedback.txt");
    expect((await grade({ sheet: sheet("Ann,12345,") })).refusal).toContain("anonymous");
  });

  test("feedback goes back under the ids of a file that was sent, to nobody who is held", async () => {
    const { grade, path, read } = lab(
      { ...NUMBERED, "bo_3106_90005_level1.txt": BEST, "cy_3107_text.html": "see mail", "di_3108_90006_a.txt": "x" },
      HALVED,
    );
    expect((await grade()).said).toMatch(/3107 \(cy\), level1: .*typed into the site[\s\S]*would deduct again/);
    expect(await unzipped(path("out/return.zip"))).toEqual({
      "team3_3104_90003_feedback.txt": read("out/feedback/3104.txt"),
      "group4_3105_90004_feedback.txt": read("out/feedback/3105.txt"),
      "bo_3106_90005_feedback.txt": read("out/feedback/3106.txt"),
      "doejane_3143_207797_feedback.txt": read("out/feedback/3143.txt"),
    });
  });

  test("LATE does not say which day's share, so the instructor does", async () => {
    const { grade } = lab(
      each(BEST, "ann_11_1_level1.txt", "bo_LATE_12_2_level1.txt", "bo_LATE_12_3_level2.txt"),
      TIMED,
    );
    const first = await grade();
    expect([first.held, first.totals, daysOf(first)]).toEqual([
      ["12 unclear-lateness"],
      { 11: 10, 12: null },
      { 11: 0, 12: null },
    ]);
    expect((await grade({ rows: "12,,,,,2" })).totals[12]).toBe(21);
    expect((await grade({ rows: "12,,,,,2\n12,level2,,,ill,0" })).totals[12]).toBe(27);
  });

  const CLASS = {
    "leeann_11_1_level1.txt": BEST,
    "leeann_11_2_level2.txt": LONG,
    "bo_12_3_level1.txt": ILLEGAL,
    "cy_13_4_work.7z": "x",
  };

  test("the upload has our column, the students whom we mark and what the importer needs, in the export's form", async () => {
    const book = `\ufeffStudent,ID,"Section",Lab 2 (5),Lab 3 (6),Final Score\r\n,,,Manual Posting,,\r\n    Points Possible,,,10.00,30.00,(read only)\r\n"Lee, Ann",11,"",=7,1,1\r\n"Bo ""B""",12,A,,,2\r\nCy,13,A,,,\r\nDi,14,A,,,\r\nEd,15,A,,EX,\r\nFi,16,A,,8,\r\nGu,17,A,,ex,\r\n`;
    const { grade, read } = lab({ ...CLASS, "gu_17_5_work.7z": "x", "zed_19_7_level1.txt": BEST });
    const { held, said, totals } = await grade({ sheet: book, rows: "16,,,,extension,0" });
    expect(read("out/gradebook.csv")).toBe(
      `\ufeffStudent,ID,"Section",Lab 3 (6)\r\n    Points Possible,,,30.00\r\n"Lee, Ann",11,"",28.86\r\n"Bo ""B""",12,A,0\r\nDi,14,A,0\r\n`,
    );
    expect([held, totals[15]]).toEqual([["13 unmatched-file", "19 not-on-roster"], null]);
    expect(said).toMatch(
      /^Lab 3: 6 students, 0 late, and 2 excused;.*\n +level1 +2 solved \(33%\)[\s\S]*entered for Fi \(16\)/,
    );
  });

  test.each([
    ["10.00", 10, 9.62],
    ["10.00", 30, 28.86],
    ['"1,000.00"', 1000, 962],
  ])("a column out of %s is refused with both numbers, and --out-of %d gives %d", async (possible, outOf, mark) => {
    const { grade, read, has } = lab(CLASS);
    const book = (cell) => sheet(`Ann Lee,11,${cell}`).replace("30.00", possible);
    expect([(await grade({ sheet: book("") })).refusal, has("out")]).toEqual([
      expect.stringMatching(/out of 10+, .* out of 30\n.*--out-of/),
      false,
    ]);
    await grade({ sheet: book(""), outOf });
    expect(read("out/gradebook.csv")).toBe(book(mark));
  });

  test.each(["9", "complete"])("a cell that has %s is lowered to 0 only once that is accepted", async (cell) => {
    const { grade, read, write } = lab({ "bo_12_3_level1.txt": ILLEGAL });
    expect((await grade({ sheet: sheet(`Bo,12,${cell}`) })).held).toEqual(["12 lower-mark"]);
    expect(read("out/gradebook.csv")).not.toContain("Bo");
    write("mine.csv", read("out/review.csv").replace("12,,,", "12,,,accept"));
    expect((await grade({ sheet: sheet(`Bo,12,${cell}`), overrides: "mine.csv" })).held).toEqual([]);
    expect(read("out/gradebook.csv")).toBe(sheet("Bo,12,0"));
    expect((await grade({ sheet: sheet("Bo,12,25"), overrides: "mine.csv" })).held).toEqual(["12 lower-mark"]);
  });

  test("a folder that fits no row is held, with the students whose work it may be", async () => {
    const { grade } = lab({ "ann/level1.txt": BEST, "jo/level1.txt": BEST });
    const sheet = "Student,ID,SIS Login ID,Lab 3 (7)\n    Points Possible,,,30\nAnn,11,ann,\nJo Li,12,jli,";
    const { held, said } = await grade({ sheet });
    expect([held, said]).toEqual([["jo not-on-roster"], expect.stringContaining("no work was found for jli")]);
    expect((await grade({ sheet, rows: "jo,,,accept,," })).said).toContain("gradebook.csv has no row for jo");
  });

  test("an export may split the names, and gets a new column only with a notice", async () => {
    const { grade, read } = lab(CLASS);
    const { said } = await grade({
      sheet: "LastName,FirstName,ID\n    Points Possible,,\nLee,Ann,11\nB,Bo,12",
      column: "New",
    });
    expect(said).toContain("as a new assignment");
    expect(read("out/gradebook.csv")).toBe(
      "LastName,FirstName,ID,New\n    Points Possible,,,30\nLee,Ann,11,28.86\nB,Bo,12,0",
    );
  });

  test.each([
    ["a,b\n1,2", undefined, "is not the gradebook of a course site"],
    ['Student,ID\n"Zed,77', undefined, "line 2 is never closed"],
    ["Student,ID\nZed,77", undefined, "none of the 3 students"],
    [sheet(), "ID", "as it is"],
    ["Student,ID,Lab 3 (1),Lab 3 (2)\n", undefined, "several columns"],
    ["Student,ID,Final\nPoints Possible,,(read only)", "Final", "read-only"],
    ["Identifier,Full name,Grade,Maximum Grade\nParticipant 11,Al,,30", undefined, "the gradebook is from Moodle"],
  ])("the export %j with the column %j is refused", async (text, column, message) => {
    expect((await gradeOf(CLASS, { sheet: text, column })).refusal).toContain(message);
  });
});

describe("Moodle", () => {
  const folder = (name, id) => ({ [`${name}_${id}_assignsubmission_file_/level1.txt`]: BEST });
  const upload = (...rows) =>
    `Identifier,Grade,Last modified (grade)\n${rows.map((row) => `Participant ${row},-\n`).join("")}`;
  const sheet = (...statuses) =>
    `Identifier,Full name,Status,Grade,Maximum Grade\n${statuses.map((status, id) => `Participant ${id + 1},Ann,"${status}",,30.00\n`).join("")}`;

  test.each([
    ["Submitted for grading -  - ", 0, 10],
    ["Submitted for grading - 40 secs late", 0, 10],
    ["Submitted for grading - 1 min 2 secs late - Graded", 1, 9],
    ["Submitted for grading - 23 hours 59 mins late", 1, 9],
    // Clocks go back on the first day, so it lasts 25 hours.
    ["Submitted for grading - 1 day late", 1, 9],
    ["Submitted for grading - 1 day 2 hours late", 2, 7],
    ["Submitted for grading - 1 day 2 hours late - Extension granted until: Friday, 10 April 2026, 11:59 PM", 2, 7],
    ["Submitted for grading - Extension granted until: Friday, 10 April 2026, 11:59 PM", 0, 10],
    ["Submitted for grading - 2 days 1 hour late", null, null],
    ["Submitted for grading - 9 days late", 9, 0],
    ["Submitted for grading - 1 year 3 days late", null, 0],
    ["Draft (not submitted) - Assignment is overdue by: 2 days", 0, null],
  ])("the status %j is %j days late, and gets %j", async (status, daysLate, score) => {
    const { results } = await gradeOf(folder("Ann", 1), { sheet: sheet(status) }, TIMED);
    expect(results.students).toMatchObject([{ daysLate, score }]);
  });

  test("a draft is released by accept, and work that the download lacks is no 0", async () => {
    const statuses = [
      "Draft (not submitted)",
      "Submitted for grading",
      "No submission - Extension granted until: Friday",
      "No submission",
    ];
    const { grade } = lab(folder("Ann", 1));
    expect((await grade({ sheet: sheet(...statuses) })).held).toEqual([
      "1 draft",
      "2 not-in-download",
      "3 not-in-download",
    ]);
    expect((await grade({ sheet: sheet(...statuses), rows: "1,,,accept" })).totals).toEqual({
      1: 10,
      2: null,
      3: null,
      4: 0,
    });
  });

  test("without the worksheet, one question about lateness holds the class, and asks for the worksheet first", async () => {
    const { grade, read, write } = lab({ ...folder("Ann", 1), ...folder("Bo", 2) }, HALVED);
    expect(await grade()).toMatchObject({
      totals: { 1: null, 2: null },
      results: { review: [{ id: null, code: "unclear-lateness", help: expect.stringMatching(/^give .*worksheet/) }] },
    });
    write("mine.csv", `${read("out/review.csv").replace("\n,,,", "\n,,,accept")}2,,,,,1\r\n`);
    expect(await grade({ overrides: "mine.csv" })).toMatchObject({ held: [], totals: { 1: 10, 2: 5 } });
    write("class/Cy_3_assignsubmission_file_/level1.txt", BEST);
    expect((await grade({ overrides: "mine.csv" })).totals).toEqual({ 1: null, 2: 5, 3: null });
  });

  test("a group's id is not the student's who has it too", async () => {
    const book = (...grades) =>
      `Identifier,Full name,Status,Group,Grade,Maximum Grade\nParticipant 7,Cy,No submission,Team B,${grades[0]},30\nParticipant 8,Ann_Lee,Submitted for grading,Team: A,${grades[1]},30\nParticipant 9,Bo,Submitted for grading,Team: A,${grades[1]},30\n`;
    const { grade, read, path } = lab(folder("Team A", 7));
    expect((await grade()).said).toContain("look like groups");
    expect([(await grade({ sheet: book("", "") })).held, read("out/gradebook.csv")]).toEqual([
      [],
      upload("7,0", "8,10", "9,10"),
    ]);
    expect(await unzipped(path("out/return.zip"))).toEqual({
      "Team A_7_assignsubmission_file_/feedback.html": expect.not.stringMatching(/Ann_Lee|\bBo\b/),
    });
    const noGroups = await grade({ sheet: book("", "").replace(/Group,|Team:? .,/g, "") });
    expect(noGroups.totals).toEqual({ 7: null, 8: null, 9: null, "Team A_7": null });
  });

  test("the default group has no id, and the worksheet says who is in it", async () => {
    const { grade } = lab({ ...folder("Team A", 7), "Default group_assignsubmission_file/level2.txt": BEST });
    expect((await grade()).held).toEqual(["Default group unclear-student"]);
    const rows = ["1,Ann,Submitted for grading,Team A", "2,Bo,Submitted for grading,Default group"];
    const book = `Identifier,Full name,Status,Group,Grade,Maximum Grade\n${rows.map((row) => `Participant ${row},,30\n`).join("")}`;
    expect(await grade({ sheet: book })).toMatchObject({ held: [], totals: { 1: 10, 2: 20 } });
  });

  test("whoever is not overdue when others are has a later deadline, and gets no 0", async () => {
    const statuses = ["Submitted for grading", "No submission", "No submission - Assignment is overdue by: 2 days"];
    expect(await gradeOf(folder("Ann", 1), { sheet: sheet(...statuses) })).toMatchObject({
      held: ["2 not-in-download"],
      totals: { 3: 0 },
    });
  });

  test("an absent student is held while their extension or their own due date is still to come", async () => {
    const [past, future] = ["Friday, 10 April 2026, 11:59 PM", "Monday, 1 January 2091, 9:00 AM"];
    const rows = [
      ["Submitted for grading", past],
      [`No submission - Not marked - Extension granted until: ${future}`, past],
      [`No submission - Not marked - Extension granted until: ${past}`, past],
      ["No submission - Not marked", future],
      ["Reopened", past],
      // With marking workflow on, Moodle never says "overdue".
      ["No submission - Not marked", past],
    ].map(([status, due], id) => `Participant ${id + 1},Ann,"${status}","${due}",,30\n`);
    const book = `Identifier,Full name,Status,Due date,Grade,Maximum Grade\n${rows.join("")}`;
    const { totals } = await gradeOf(folder("Ann", 1), { sheet: book }, TIMED);
    expect(totals).toEqual({ 1: 10, 2: null, 3: 0, 4: null, 5: null, 6: 0 });
  });

  test("a group's folder is found by its escaped name, and C++ is not C#", async () => {
    const rows = ["Ann & Bob", "Team C++", "Team C#"].map(
      (group, id) => `Participant ${id + 1},S,Submitted for grading,${group},,30\n`,
    );
    const files = {
      ...folder("Ann amp; Bob", 12),
      "Team C++_13_assignsubmission_file_/level2.txt": BEST,
      "Team C#_14_assignsubmission_file_/level1.txt": ILLEGAL,
    };
    const book = `Identifier,Full name,Status,Group,Grade,Maximum Grade\n${rows.join("")}`;
    expect((await gradeOf(files, { sheet: book })).totals).toEqual({ 1: 10, 2: 20, 3: 0 });
  });

  test("a late mark comes with a warning of Moodle's own penalty", async () => {
    const { said } = await gradeOf(folder("Ann", 1), { sheet: sheet("Submitted for grading - 3 hours late") }, TIMED);
    expect(said).toContain("would deduct again");
  });

  test("with no feedback to return, there is no return.zip", async () => {
    const { grade, has, write } = lab(folder("Ann", 1));
    await grade();
    expect(has("out/return.zip")).toBe(true);
    write("class/Ann_1_assignsubmission_file_/report.pdf", "x");
    expect([(await grade()).said.includes("return.zip"), has("out/return.zip")]).toEqual([false, false]);
  });

  test("a grade that cannot be changed is left, and feedback says why the gradebook differs", async () => {
    const book = (grade) =>
      `Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed\nParticipant 1,Ann,Submitted for grading,7,60,No\nParticipant 2,Ann,Submitted for grading,${grade},60,Yes\n`;
    const { grade, read } = lab({ ...folder("Ann", 1), ...folder("Ann", 2) });
    expect((await grade({ sheet: book("") })).said).toContain("the grade of Ann (1) cannot be changed");
    expect(read("out/gradebook.csv")).toBe(upload("2,20"));
    expect(read("out/feedback/1.txt")).toContain("The gradebook keeps the mark 7");
    expect(read("out/feedback/2.txt")).toContain("there this mark is 20");
  });

  test("the upload keeps the time by which Moodle skips a newer grade, and no comment that would replace one", async () => {
    const { grade, read } = lab(folder("Ann", 1));
    const [time, head] = ['"Monday, 2 March 2026, 9:00 AM"', "Identifier,Full name,Grade,Maximum Grade"];
    await grade({ sheet: `${head},Last modified (grade),Feedback comments\nParticipant 1,Ann,,30,${time},old\n` });
    expect(read("out/gradebook.csv")).toBe(`Identifier,Grade,Last modified (grade)\nParticipant 1,10,${time}\n`);
  });

  test("a translated worksheet is scaled, keeps its form, and holds whoever may be late or a draft", async () => {
    const rows = [
      "Zur Bewertung abgegeben",
      "Zur Bewertung abgegeben - 1 Tag 2 Stunden sp\xe4ter",
      "Entwurf (nicht abgegeben)",
    ];
    const book = (grade) =>
      Buffer.from(
        `ID;Vollst\xe4ndiger Name;Matrikelnummer;Status;Bewertung;Bestwertung;Bewertung kann ge\xe4ndert werden;Zuletzt ge\xe4ndert (Bewertung)\n${rows.map((status, id) => `Teilnehmer/in4${id};Zo\xeb \x80;${id};${status};${grade};100,00;Ja;-\n`).join("")}`,
        "latin1",
      );
    const { grade, path } = lab({ ...folder("Zoe", 40), ...folder("Zoe", 41), ...folder("Zoe", 42) }, HALVED);
    expect(await grade({ sheet: book("") })).toMatchObject({
      held: ["41 unclear-lateness", "42 draft"],
      said: expect.stringContaining("not in English"),
    });
    expect(readFileSync(path("out/gradebook.csv"))).toEqual(
      Buffer.from("ID;Bewertung;Zuletzt ge\xe4ndert (Bewertung)\nTeilnehmer/in40;33,33;-\n", "latin1"),
    );
  });

  test("a translated extension is no 0, and two states that cannot be told apart are both held", async () => {
    const { grade } = lab({ ...folder("Ann", 1), ...folder("Ann", 2) });
    const others = ["Keine Abgabe - Abgabefrist verlängert bis: 9. März 2027", "Keine Abgabe - 3 Tage überfällig"];
    expect((await grade({ sheet: sheet("Abgegeben", "Abgegeben", ...others) })).held).toEqual(["3 not-in-download"]);
    expect((await grade({ sheet: sheet("Abgegeben", "Entwurf") })).held).toEqual(["1 draft", "2 draft"]);
  });

  test("a worksheet under blind marking has no names, and one on a scale is refused", async () => {
    const { grade } = lab(folder("Participant", 41));
    const blind = "Identifier,Status,Grade,Maximum Grade\nParticipant 41,Submitted for grading,,60";
    expect((await grade({ sheet: blind })).totals).toEqual({ 41: 10 });
    expect((await grade({ sheet: "Identifier,Grade,Scale\nParticipant 41,,Fair" })).refusal).toContain("by points");
  });
});

describe("Blackboard", () => {
  const attempt = (user, stamp, file = "_level1.txt") => `HW_4_${user}_attempt_2026-04-${stamp}${file}`;

  test("a stamp is local time, and the 25 hours at the end of summer time count as one day", async () => {
    const stamps = { a: "04-23-59-59", b: "05-00-00-00", c: "05-23-59-59", d: "06-00-00-00", e: "07-00-00-00" };
    const files = each(BEST, ...Object.entries(stamps).map(([user, stamp]) => attempt(user, stamp)));
    const graded = await gradeOf(files, {}, TIMED);
    expect([daysOf(graded), graded.totals]).toEqual([
      { a: 0, b: 1, c: 1, d: 2, e: 3 },
      { a: 10, b: 9, c: 9, d: 7, e: 0 },
    ]);
    expect((await gradeOf(files, {}, HALVED)).results.review).toMatchObject([
      { code: "unclear-lateness", help: expect.stringContaining('"due"') },
    ]);
  });

  test("user names that share a prefix keep it, by one receipt or by the Grade Center's download", async () => {
    const files = each(BEST, attempt("j_doe", "01-10-00-00"), attempt("j_roe", "01-10-00-00"));
    const receipt = { [attempt("j_doe", "01-10-00-00", ".txt")]: "Name: Jane Doe (j_doe)\n" };
    expect((await gradeOf({ ...files, ...receipt })).totals).toEqual({ j_doe: 10, j_roe: 10 });
    expect((await gradeOf(files)).said).toContain("what follows HW_4_j_ was taken");

    const book = (...cells) =>
      Buffer.from(
        `\ufeff"Last Name"\t"First Name"\t"Username"\t"Lab 3 [Total Pts: 30 Score] |77"\r\n"Doe"\t"J"\t"j_doe"\t"${cells[0]}"\r\n"Roe"\t"J"\t"j_roe"\t"${cells[1]}"\r\n`,
        "utf16le",
      );
    const { grade, path } = lab(files);
    await grade({ sheet: book("Needs Grading", "") });
    expect(readFileSync(path("out/gradebook.csv"), "utf16le")).toBe(
      '\ufeff"Username"\t"Lab 3 [Total Pts: 30 Score] |77"\r\n"j_doe"\t"10"\r\n"j_roe"\t"10"\r\n',
    );
    expect((await grade({ sheet: book("", ""), column: "Lab 4" })).refusal).toContain("has no column");
  });

  test("a column that shows percentages is refused", async () => {
    const sheet = "Last Name,First Name,Username,Lab 3 [Total Pts: 30 Percentage] |77\nDoe,J,jo,\n";
    expect((await gradeOf({ [attempt("jo", "01-10-00-00")]: BEST }, { sheet })).refusal).toContain('as "percentage"');
  });

  test("a later file of another name does not hide a solution", async () => {
    const files = { [attempt("jo", "01-10-00-00")]: BEST, [attempt("jo", "02-10-00-00", "_level1_working.txt")]: "RR" };
    expect((await gradeOf(files)).results.review).toMatchObject([
      { code: "rival-files", scores: [{ mark: 0, best: 10 }] },
    ]);
  });

  test("a typed answer, a later attempt that cannot be read, and a file that only the receipt has, are held", async () => {
    const files = {
      [attempt("al", "01-10-00-00", ".txt")]: "Submission Field:\nRRRUU",
      [attempt("cy", "01-10-00-00", ".txt")]: "Files:\n\tOriginal filename: level1.txt\n\tFilename: x",
      [attempt("bo", "01-10-00-00")]: ILLEGAL,
      [attempt("bo", "02-10-00-00", "_work.pdf")]: "x",
    };
    expect((await gradeOf(files, {}, ONE_LEVEL)).held).toEqual([
      "al unmatched-file",
      "bo unmatched-file",
      "cy not-in-download",
    ]);
  });
});

describe("a Gradescope export", () => {
  const record = (number, sid, time, more = "") =>
    `submission_${number}:\n  :submitters:\n  - :name: ! 'Doe: ${number}'\n    :email: s${number}@uni.example\n    :sid: ${sid}\n  :created_at: ${time}\n${more}`;
  const exported = (...records) => ({
    "submission_metadata.yml": `---\n${records.join("")}`,
    ...each(BEST, ...records.map((text) => `${/\w+/.exec(text)}/level1.txt`)),
  });

  test("is late by :created_at, as an old libyaml writes it too", async () => {
    const files = exported(
      record(1, "! '001'", "2026-04-04 10:59:59.999000000 Z", "  :results:\n    output: ! 'one\n\n      two\n\n'\n"),
      record(2, "!binary |-\n      MDAy", "! '2026-04-04 04:00:00.000000000 -07:00'"),
      record(
        3,
        "c",
        "!ruby/object:ActiveSupport::TimeWithZone\n    utc: &1 2026-04-05 12:00:00.000000000 Z\n    time: *1",
      ),
      record(4, "d", "soon"),
    );
    const graded = await gradeOf(files, {}, TIMED);
    expect([daysOf(graded), graded.held]).toEqual([{ "001": 0, "002": 1, c: 2, d: null }, ["d unclear-lateness"]]);
  });

  test("holds those who share a number, a folder that nobody claims, and a submission that is not there", async () => {
    const files = exported(record(1, "N/A", ""), record(2, "N/A", ""), record(3, "c", ""));
    const { "submission_3/level1.txt": work, ...rest } = files;
    expect((await gradeOf({ ...rest, "submission_4/level1.txt": work })).held).toEqual([
      "c not-in-download",
      "s1@uni.example unclear-student",
      "s2@uni.example unclear-student",
      "submission_4 unclear-student",
    ]);
    expect((await gradeOf({ ...rest, "submission_metadata.yml": "a: [" })).refusal).toContain("does not say whose");
  });

  test("a number that two share gets no 0 in the gradebook", async () => {
    const { grade, read } = lab(exported(record(1, "71", ""), record(2, "71", ""), record(3, "73", "")));
    const sheet = (mark) => `Student,ID,SIS User ID,Lab 3 (6)\nAnn,11,71,\nCy,13,73,${mark}\n`;
    expect((await grade({ sheet: sheet("") })).held).toContain("71 unclear-student");
    expect(read("out/gradebook.csv")).toBe(sheet(10).replace("Ann,11,71,\n", ""));
  });

  test("fills in Canvas's gradebook by student number", async () => {
    const { grade, read } = lab(exported(record(1, "71", ""), record(2, "", "")));
    await grade({
      sheet: "Student,ID,SIS User ID,SIS Login ID,Lab 3\nAnn,12,71,,\nBo,13,s2,S2@uni.example,\nCy,11,s3,,\n",
    });
    expect(read("out/gradebook.csv")).toBe(
      "Student,ID,SIS User ID,SIS Login ID,Lab 3\nAnn,12,71,,10\nBo,13,s2,S2@uni.example,10\nCy,11,s3,,0\n",
    );
  });
});
