import { UsageError } from "../core/UsageError.js";

/** A run that never got as far as its command, through no fault of the program. */
export class StartError extends UsageError {
  constructor(
    readonly reason: string,
    help?: string,
  ) {
    super(`cannot start a program: ${reason}`, help);
  }
}
