import { type GroundplanError, messageOf, outsideFailure, systemCode } from "../errors.ts";

const NO_ROOM = { code: "disk_full", hint: "Make room, and run this again." };
const NO_LEAVE = {
  code: "permission_denied",
  hint: "Change its permissions, or name another folder with --out or GROUNDPLAN_HOME.",
};

const CAUSES = new Map([
  ["ENOSPC", { ...NO_ROOM, why: "the disk is full" }],
  ["EDQUOT", { ...NO_ROOM, why: "your disk quota is used up" }],
  ["EROFS", { ...NO_LEAVE, why: "the disk is read-only" }],
  ["EACCES", { ...NO_LEAVE, why: "permission is denied" }],
  ["EPERM", { ...NO_LEAVE, why: "permission is denied" }],
]);

/** A system error, such as a full disk, in plain words. Nothing for any other error. */
export function systemRefusal(error: unknown): GroundplanError | undefined {
  const name = systemCode(error) ?? "";
  if (!(error instanceof Error) || !/^E[A-Z]+$/.test(name)) return undefined;
  const cause = CAUSES.get(name);
  if (!cause)
    return outsideFailure(
      "system_error",
      `The system refused: ${messageOf(error)}.`,
      "`groundplan doctor` says what to fix.",
    );
  const subject = "path" in error && typeof error.path === "string" ? error.path : "A file";
  return outsideFailure(cause.code, `${subject} can't be used: ${cause.why}.`, cause.hint);
}
