const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of that path is not a folder",
  EISDIR: "it is a folder",
  EEXIST: "a file is in the way",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "your share of the disk is full",
  EFBIG: "the file would be larger than the system allows",
  ELOOP: "it is a link that leads in a circle",
  ENAMETOOLONG: "the name is too long",
};

/** Why the system refused, in words and without the path. */
export function reasonFor(error: unknown): string {
  const code = errorCode(error);
  return REASONS[code ?? ""] ?? code ?? (error instanceof Error ? error.message : String(error));
}

/** The `code` of an error from the system, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Gives undefined if the system refuses: a running program's processes and files may be gone at any moment. */
export function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}
