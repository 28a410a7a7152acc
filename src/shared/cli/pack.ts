import { printable } from "../engine/text/printable.js";
import { plural } from "../engine/text/words.js";
import { readAssignment } from "../grading/assignment/readAssignment.js";
import { instructorsFiles } from "../grading/marking/programs/instructorsFiles.js";
import { autograderSettings, packFiles } from "../grading/pack/packFiles.js";
import { writeZip } from "../system/archives/writeZip.js";
import { writeOutput } from "../system/files/writeFile.js";
import { installedFile, writePage } from "./installed.js";
import type { Command } from "./main.js";
import { parseArguments, valued } from "./parseArguments.js";
import { stdout } from "./terminal.js";

/** `pack ASSIGNMENT --for students|gradescope --output FILE` */
export const run: Command = async (puzzle, args) => {
  const { operands, flags } = await parseArguments(args, {
    name: `${puzzle.command} pack`,
    operands: ["ASSIGNMENT"],
    summary:
      "Zips the boards, the assignment with its pars, and this command, which needs only Node.\nNo solution goes in.",
    options: {
      for: { ...valued("Who the zip is for"), choices: ["students", "gradescope"], demandOption: true },
      output: { ...valued("The zip to write"), demandOption: true },
    },
    examples: [
      ["assignment.yaml --for students --output lab3.zip", "With pages to play on, and a launcher that gives the mark"],
      ["assignment.yaml --for gradescope --output autograder.zip", "To upload as the autograder"],
    ],
  });
  const assignment = readAssignment(puzzle, operands[0], true);
  if (assignment.disputedCase) throw assignment.disputedCase;
  const { files: programFiles, leftOut } = await instructorsFiles(assignment, [flags.output]);
  const files = packFiles(assignment, programFiles, flags.for, {
    bundle: installedFile(`${puzzle.command}.cjs`),
    pageScript: installedFile(`${puzzle.command}.pages.json`),
    licenses: installedFile("LICENSES"),
    writePage: (page) => writePage(puzzle, page),
  });

  writeOutput(flags.output, await writeZip(files));
  stdout.write(
    `${printable(`Wrote ${flags.output}: ${plural(assignment.levels.length, assignment.hasParts ? "part" : "level")} for ${flags.for}, and no solutions`)}\n`,
  );
  for (const notice of leftOut) stdout.write(`Note: ${printable(notice)}.\n`);
  const settings = flags.for === "gradescope" && autograderSettings(assignment);
  if (settings) stdout.write(`${settings}\n`);
  return 0;
};
