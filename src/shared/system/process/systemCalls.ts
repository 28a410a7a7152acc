// What a run without bubblewrap asks of Linux. Neither Node nor a shell can make these system calls, so Perl makes them
// and then becomes the command.

import { existsSync } from "node:fs";
import { StartError } from "./Run.js";

const PERL = "/usr/bin/perl";

/** For each kind of processor, the kernel's number for it and for two system calls. */
const NUMBERS: Partial<Record<NodeJS.Architecture, { architecture: number; prctl: number; socket: number }>> = {
  x64: { architecture: 0xc000003e, prctl: 157, socket: 41 },
  arm64: { architecture: 0xc00000b7, prctl: 167, socket: 198 },
};
const IO_URING_SETUP = 425;
const AF_UNIX = 1;

/**
 * Makes a keeper inherit the run's orphans, so that their CPU time is exact however briefly they live
 * (`PR_SET_CHILD_SUBREAPER`, 36). Without Perl, an orphan counts as it was last seen.
 */
export function adoptingOrphans(keeper: readonly string[]): readonly string[] {
  const numbers = NUMBERS[process.arch];
  if (process.platform !== "linux" || !numbers || !existsSync(PERL)) return keeper;
  return afterPerl(`syscall(${numbers.prctl}, 36, 1, 0, 0, 0)`, keeper);
}

/**
 * Lets a command and its descendants open only local sockets, so that they cannot send a hidden level away. Unlike a
 * network namespace, such a filter needs no rights, and so works in any container.
 */
export function withoutNetwork(command: readonly string[]): readonly string[] {
  const numbers = NUMBERS[process.arch];
  if (!numbers) throw new StartError(`the network cannot be closed on ${process.arch}`);
  const [load, ifEqual, ifAtLeast, answer] = [0x20, 0x15, 0x35, 0x06];
  // A seccomp filter. Each row is an operation, how many rows to skip if its test holds and if not, and a value.
  const filter = [
    [load, 0, 0, 4], // The kind of processor. Another has other numbers for its calls.
    [ifEqual, 0, 7, numbers.architecture],
    [load, 0, 0, 0], // The number of the call. The highest are those of x32.
    [ifAtLeast, 5, 0, 0x40000000],
    [ifEqual, 4, 0, IO_URING_SETUP], // That can open sockets too.
    [ifEqual, 0, 2, numbers.socket],
    [load, 0, 0, 16], // The call's first argument.
    [ifEqual, 0, 1, AF_UNIX],
    [answer, 0, 0, 0x7fff0000], // Allowed.
    [answer, 0, 0, 0x00050001], // "Operation not permitted".
  ];
  // 38 is PR_SET_NO_NEW_PRIVS, and 22 is PR_SET_SECCOMP.
  const script = `$filter = pack("(SCCL)*", ${filter.flat()}); syscall(${numbers.prctl}, 38, 1, 0, 0, 0);
    syscall(${numbers.prctl}, 22, 2, pack("S x![P] P", ${filter.length}, $filter), 0, 0) == 0 or die "seccomp: $!\\n"`;
  return afterPerl(script, command);
}

function afterPerl(script: string, command: readonly string[]): string[] {
  // The variable keeps Perl from complaining, on the program's standard error, of a locale that is not installed.
  return ["/usr/bin/env", "PERL_BADLANG=0", PERL, "-e", `${script}; exec @ARGV`, ...command];
}
