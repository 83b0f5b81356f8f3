import {
  describeHolders,
  UNREAD_HEADING,
  type UnreadCode,
  unsearchedWarning,
} from "../../check/unread-wording.ts";
import { bold, dim, place, wrap, yellow } from "../style.ts";

/** What was not read, for the terminal. It belongs straight after any "nowhere". */
export function describeUnreadCode(unread: UnreadCode, columns: number): string[] {
  const { files, after } = describeHolders(unread);
  return [
    ...unsearchedWarning(unread).flatMap((sentence) => ["", yellow(wrap("", sentence, columns))]),
    ...(files.length > 0 ? ["", bold(UNREAD_HEADING)] : []),
    ...files.map(({ path, line, note }) => `  ${place(path, line)}  ${dim(note)}`),
    ...after.map((sentence) => `  ${sentence}`),
  ];
}
