/** A command that cannot be carried out as it was given. It ends the run with status 2. */
export class UsageError extends Error {
  constructor(
    message: string,
    readonly help?: string,
  ) {
    super(message);
  }
}
