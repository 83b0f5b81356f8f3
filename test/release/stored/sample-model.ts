import { cite, claim, QUOTE, reading } from "../../check/shop.ts";
import { draft, OTHER, pack, point } from "../../plan/planner.ts";
import { answer } from "../../review/shop.ts";
import { CLAIM, pilotModel, TWO } from "../../studio/pilot/flight.ts";
import { calling } from "../../support/model-server.ts";

const UNASKED = pack({
  id: "c",
  title: "Publish a quarterly digest",
  scope: "Subscribers get a digest each quarter.",
  approach: { where: "", builds_on: [], files: [{ path: "src/digest.ts", action: "create" }] },
});

/** Its answers leave few lists empty: a claim falls, a package is dropped, and a point stands. */
export function sampleModel() {
  const exists = [
    claim(CLAIM, cite("src/export.ts", QUOTE, 6)),
    claim("Invoices are painted.", cite("src/render.ts", "return paint(invoice, style);", 2)),
    claim("Invoices are printed.", cite("src/render.ts", "return printer.send(invoice);", 2)),
  ];
  return pilotModel({
    reading: [reading({ exists, missing: ["A transparent default."] })],
    draft: [draft([pack({ depends_on: ["b"] }), OTHER, UNASKED], { left_out: [1] }), TWO],
    planning_check: [point("P3"), point("P1", "Old invoices would change too.")],
    review: [answer()],
    talk: [
      calling("Looking.", ["run_in_repository", { command: "grep -c BACKGROUND src/export.ts" }]),
      `It is an option: \`src/export.ts:6\` \`${QUOTE}\``,
    ],
  });
}
