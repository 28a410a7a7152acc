import fc from "fast-check";
import { BEST, BOARD, HALF, ILLEGAL, LONG } from "../../support/lab.js";
import { zipOf } from "../../support/zip.js";

// Invents a class, with the true marks, and writes it out as each site would and as people name, wrap, zip and save.

/** Each log, and what it earns by the formula on level1 and level2. */
const LOGS = [
  [BEST, 10, 20],
  [LONG, 10, 20 * (0.8 + (0.2 * 5) / 7)],
  [HALF, 0, 5],
  [ILLEGAL, 0, 0],
];
const NAMES = ["Ada Lee", "Bo de Vries", "Zoë O'Neil", "李 明", "Cy Lee", "Ada Lee", "Di Late", "Ed 3"];
const SHARES = [1, 0.9, 0.7, 0];

export const FILE_NAMES = [
  (n) => `level${n}.txt`,
  (n) => `Level ${n}.TXT`,
  (n) => `level0${n}.sol`,
  (n) => `level${n}.txt.txt`,
  (n) => `level_${n} (2).txt`,
  (n) => `lab3_level${n}.txt`,
  (n) => `level${n}-final.txt`,
  (n) => `20231234_level${n}_solution.txt`,
];
export const SAVED = [
  (text) => text,
  (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  (text) => `\`\`\`\n${text.replaceAll("\n", "  \n")}\`\`\``,
];
const CLUTTER = { "README.md": "Hello", "solver.py": "print()", "LICENSE.txt": "Free", "board.txt": BOARD };

/** What people do that leaves the true mark beyond anyone's knowledge, or hard to find. */
const MISHAPS = {
  document: ([name, content]) => [[name.replace(/\.\w+$/, ".docx"), content]],
  archive: ([, content]) => [["work.7z", content]],
  misnamed: ([, content]) => [["mine.txt", content]],
  rival: (file, level) => [file, [`level${level}_v2.txt`, "1 7,6\nW(N;1)\n"], [`level${level}_v3.txt`, file[1]]],
  broken: ([, content]) => [["work.zip", content]],
};

const anyAnswer = fc.record({
  log: fc.constantFrom(...LOGS),
  name: fc.constantFrom(...FILE_NAMES),
  save: fc.constantFrom(...SAVED),
});
const anyStudent = (isTidy) =>
  fc.record({
    answers: fc.tuple(fc.option(anyAnswer, { freq: 8 }), fc.option(anyAnswer, { freq: 8 })),
    clutter: fc.subarray(Object.entries(CLUTTER)),
    zip: fc.constantFrom(null, null, "work.zip", "Lab 3.zip"),
    folder: fc.constantFrom("", "lab3/", "src/moves/"),
    daysLate: fc.constantFrom(0, 0, 0, 1, 2, 3),
    mishap: isTidy ? fc.constant(null) : fc.option(fc.constantFrom(...Object.keys(MISHAPS)), { freq: 2 }),
  });

/** A class, and how it was downloaded. A tidy one has no mishaps. */
export const anyClass = fc.boolean().chain((isTidy) =>
  fc.record({
    isTidy: fc.constant(isTidy),
    site: fc.constantFrom(...Object.keys(SITES)),
    wrapping: fc.constantFrom("folder", "zip", "folder in a zip", "zip in a folder"),
    hasGradebook: fc.boolean(),
    students: fc.array(anyStudent(isTidy), { minLength: 3, maxLength: NAMES.length }),
  }),
);

const day = (daysLate) => `2026-04-0${4 + daysLate}`;
const canvasSheet = (people) => `Student,ID,Lab 3 (6)\n${people.map(({ name, id }) => `"${name}",${id},\n`).join("")}`;

/** For each site: a student's id, where their file goes, what else is in the download, and the export. */
const SITES = {
  folders: { id: (n) => `${100 + n}`, path: ({ id }, file) => `${id}/${file}`, sheet: canvasSheet, hasFolders: true },
  sections: {
    id: (n) => `${100 + n}`,
    path: ({ id }, file) => `sec${id % 2}/${id}/${file}`,
    sheet: canvasSheet,
    hasFolders: true,
    layout: "*/{id}",
  },
  canvas: {
    id: (n) => `${3100 + n}`,
    path: ({ name, id, daysLate }, file, serial) =>
      `${name.toLowerCase().replace(/[^\p{L}\d]/gu, "")}_${daysLate ? "LATE_" : ""}${id}_${900_000 + serial}_${file}`,
    sheet: canvasSheet,
    knowsDays: () => "only late",
  },
  moodle: {
    id: (n) => `${40 + n}`,
    path: ({ name, id }, file) => `${name}_${id}_assignsubmission_file_/${file}`,
    hasFolders: true,
    sheet: (people) => {
      const late = ["", " - 5 hours 3 mins late", " - 1 day 7 hours late", " - 2 days 9 hours late"];
      const status = ({ files, daysLate }) =>
        files.length > 0
          ? `Submitted for grading${late[daysLate]}`
          : "No submission - Assignment is overdue by: 9 days";
      const rows = people.map((person) => `Participant ${person.id},"${person.name}",${status(person)},,30.00\n`);
      return `Identifier,Full name,Status,Grade,Maximum Grade\n${rows.join("")}`;
    },
    knowsDays: (hasGradebook) => hasGradebook,
  },
  blackboard: {
    id: (n) => `s_${n}`,
    path: ({ id, daysLate }, file) => `Lab_3_${id}_attempt_${day(daysLate)}-22-00-00_${file}`,
    sheet: (people) =>
      `Last Name,First Name,Username,Lab 3 [Total Pts: 30 Score] |7\n${people.map(({ name, id }) => `"${name}",,${id},\n`).join("")}`,
    knowsDays: () => true,
  },
  gradescope: {
    id: (n) => `${700 + n}`,
    path: ({ id }, file) => `submission_9${id}/${file}`,
    hasFolders: true,
    more: (people) => {
      const record = ({ id, name, daysLate }) =>
        `submission_9${id}:\n  :submitters:\n  - :name: ${name}\n    :sid: '${id}'\n  :created_at: ${day(daysLate)} 09:00:00.0 Z\n`;
      return { "submission_metadata.yml": people.map(record).join("") };
    },
    sheet: canvasSheet,
    knowsDays: () => true,
  },
};

async function filesOf({ answers, clutter, zip, folder, mishap }, hasFolders) {
  const logs = answers.flatMap((answer, index) => {
    if (!answer) return [];
    const file = [answer.name(index + 1), answer.save(answer.log[0])];
    return mishap && answers.findIndex(Boolean) === index ? MISHAPS[mishap](file, index + 1) : [file];
  });
  if (logs.length === 0) return [];
  const files = [...logs, ...clutter].map(([name, content]) => [zip || hasFolders ? folder + name : name, content]);
  return zip ? [[zip, await zipOf(files, { compress: false })]] : files;
}

/** Gives the files of the download, the export, and each student with their true total. */
export async function invent({ site: name, wrapping, hasGradebook, students }) {
  const site = SITES[name];
  const knowsDays = site.knowsDays?.(hasGradebook);
  const people = [];
  for (const [index, student] of students.entries()) {
    const share = knowsDays ? SHARES[student.daysLate] : 1;
    const scores = student.answers.map((answer, level) => Math.round(100 * share * (answer?.log[level + 1] ?? 0)));
    const files = await filesOf(student, site.hasFolders);
    const hasOtherWork = student.clutter.some(([name]) => name !== "board.txt");
    const isUnsolved = student.answers.some((answer) => !answer?.log[1]);
    const mayBeHeld =
      student.mishap !== null || (hasOtherWork && isUnsolved) || (knowsDays === "only late" && student.daysLate > 0);
    people.push({
      ...student,
      id: site.id(index),
      name: NAMES[index],
      files,
      total: (scores[0] + scores[1]) / 100,
      mayBeHeld,
    });
  }

  const present = people.filter(({ files }) => files.length > 0);
  const uploads = present.flatMap((person) => person.files.map((file) => [person, ...file]));
  const files = [
    ...uploads.map(([person, file, content], serial) => [site.path(person, file, serial), content]),
    ...Object.entries(site.more?.(present) ?? {}),
  ];
  const inFolder = (folder) => files.map(([path, content]) => [`${folder}/${path}`, content]);
  const zip = (files) => zipOf(files, { compress: false });
  const download = {
    folder: async () => inFolder("class"),
    zip: async () => [["class", await zip(files)]],
    "folder in a zip": async () => [["class", await zip(inFolder("Lab 3 submissions"))]],
    "zip in a folder": async () => [["class/submissions.zip", await zip(files)]],
  };
  return {
    files: await download[wrapping](),
    sheet: hasGradebook ? site.sheet(people) : undefined,
    layout: site.layout,
    present,
    people,
  };
}
