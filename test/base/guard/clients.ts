import { expect } from "vitest";
import { cite, claim, QUOTE, reading } from "../../check/shop.ts";
import { BRIEF, draft, pack } from "../../plan/planner.ts";

/** A folder that gets hidden, and what a check and a plan say of it before that. */

export const PATH = "clients/acme corp/rates.ts";
export const LINE = "export const ACME_REBATE = negotiated(17);";
export const CLAIM = "One customer has terms of its own.";
export const CLIENTS = {
  [PATH]: `${LINE}\n`,
  "clients/globex.ts": "export const globexTerms = 9;\n",
};
export const VISIBLE = "The background is an option.";

export const READING = reading({
  exists: [claim(VISIBLE, cite("src/export.ts", QUOTE, 6)), claim(CLAIM, cite(PATH, LINE))],
  smallest_change: "Keep the seventeen percent as it is.",
  missing: ["Nothing applies the seventeen percent."],
  touches: [{ path: PATH, action: "change" }],
});

const PACKAGE = pack({
  title: "Spare clients/globex.ts",
  scope: `An export is transparent. It leaves ACME_REBATE alone. See ./clients/globex.ts:1.`,
  acceptance_criteria: ["An export has an alpha channel.", `\`${PATH}\` still says ${LINE}`],
  approach: {
    where: "Alter the constant, and not rates.ts.",
    builds_on: [1, 2],
    files: ["src/export.ts", PATH, ".env.example"].map((path) => ({ path, action: "change" })),
  },
});

export const SCRIPT = {
  choice: [{ files: ["src/export.ts", PATH], words: ["background"] }],
  reading: [READING],
  brief: [{ ...BRIEF, out_of_scope: [CLAIM] }],
  draft: [draft([PACKAGE], { left_out: [2] })],
};

export function expectNothingHidden(sent) {
  const text = typeof sent === "string" ? sent : JSON.stringify(sent);
  expect(text).not.toMatch(/clients|acme|globex|rates\.ts|negotiated|terms of its own|seventeen/i);
  return text;
}
