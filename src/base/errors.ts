/** `input`: the user can fix it. `outside`: a model, a host or the machine failed. */
export type Fault = "input" | "outside";

/** An expected failure: `message` names the cause and `hint` the way out. */
export class GroundplanError extends Error {
  override readonly name = "GroundplanError";
  readonly fault: Fault;
  readonly code: string;
  readonly hint: string;

  constructor(fault: Fault, code: string, message: string, hint: string) {
    super(message);
    this.fault = fault;
    this.code = code;
    this.hint = hint;
  }
}

export function badInput(code: string, message: string, hint: string): GroundplanError {
  return new GroundplanError("input", code, message, hint);
}

export function outsideFailure(code: string, message: string, hint: string): GroundplanError {
  return new GroundplanError("outside", code, message, hint);
}

/** The `code` of a Node system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  const hasCode = error instanceof Error && "code" in error;
  return hasCode && typeof error.code === "string" ? error.code : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
