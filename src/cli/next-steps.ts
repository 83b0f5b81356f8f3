import { dim, table } from "./style.ts";

/** What the user may want, and the command for it. `false` is one that does not apply. */
export type NextStep = [wish: string, command: string] | false;

/** The suggested commands at the end of a result. */
export function describeNextSteps(steps: readonly NextStep[]): string[] {
  const rows = steps.flatMap((step) => (step ? [[dim(`${step[0]}:`), step[1]]] : []));
  return rows.length > 0 ? ["", ...table(rows)] : [];
}
