import { execFileSync } from "node:child_process";
import { constants, mkdtempSync, openSync, unlinkSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";

/** Our end of a pipe, and the descriptor of the other, to be closed once a program has it. */
interface Pipe {
  readonly reader: Socket;
  readonly writer: number;
}

/** Making pipes takes a process, so many are made at once. */
const BATCH = 64;

/** Makes real pipes. Node gives a child sockets instead, with which `echo x > /dev/stderr` fails on Linux. */
export class Pipes {
  readonly #folder: string;
  #unused: string[] = [];

  constructor(scratch: string) {
    this.#folder = mkdtempSync(join(scratch, "pipes-"));
  }

  open(): Pipe {
    if (this.#unused.length === 0) {
      const names = Array.from({ length: BATCH }, (_, index) => String(index));
      const env = { PATH: `/usr/bin:/bin:${process.env.PATH}` };
      // Whoever a program runs as may reopen its own pipe; the folder keeps it from the others.
      execFileSync("mkfifo", ["-m", "622", ...names], { cwd: this.#folder, env });
      this.#unused = names;
    }
    const path = join(this.#folder, String(this.#unused.pop()));
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(path, constants.O_WRONLY);
    unlinkSync(path);
    return { reader: new Socket({ fd, writable: false }), writer };
  }
}
