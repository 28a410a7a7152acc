import { chmodSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SandboxView } from "./SandboxView.js";

/** The folders that a run may write to. */
export interface RunFolders {
  /** Where it starts. */
  readonly work: string;
  /** Its input and output files. */
  readonly files: string;
  readonly tmp: string;
}

/** Where a sandboxed program finds them. They never change, so a build may record its own path. */
export const INSIDE: RunFolders = { work: "/sandbox/work", files: "/sandbox/files", tmp: "/tmp" };

/**
 * The start of a command line that runs the rest in a sandbox; every flag is in bubblewrap 0.6. With `isReadOnly`, the
 * working folder is one that the view shows. With a `user`, which is only for root, the keeper has just the rights to
 * become that user, and the program none.
 */
export function bubblewrap(
  view: SandboxView,
  places: RunFolders,
  isReadOnly: boolean,
  user: number | undefined,
): string[] {
  const changesUser = user !== undefined;
  // Java finds the home folder here, and not in HOME. Some programs fail for a user who has no name.
  const passwd = join(dirname(places.tmp), "passwd");
  writeFileSync(
    passwd,
    `program:x:${user ?? process.getuid?.()}:${user ?? process.getgid?.()}::${INSIDE.tmp}:/bin/sh\n`,
  );
  chmodSync(passwd, 0o644);
  return [
    "bwrap",
    ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
    ["--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    changesUser ? ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"] : ["--unshare-user-try"],
    ["--proc", "/proc", "--dev", "/dev", "--dir", dirname(INSIDE.work)],
    // All that is writable is on disk, where it is measured. A tmpfs would be memory that nobody counts.
    ["--bind", places.tmp, INSIDE.tmp, "--bind", places.tmp, "/dev/shm", "--bind", places.files, INSIDE.files],
    view.flags(changesUser),
    ["--ro-bind", passwd, "/etc/passwd"],
    isReadOnly ? ["--chdir", places.work] : ["--bind", places.work, INSIDE.work, "--chdir", INSIDE.work],
    // Root may change the kernel's settings there even with no capabilities.
    !changesUser && process.getuid?.() === 0 ? ["--remount-ro", "/proc"] : [],
    ["--remount-ro", "/dev", "--remount-ro", "/", "--"],
  ].flat();
}
