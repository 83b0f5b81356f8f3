import fc from "fast-check";
import { expect, test } from "vitest";
import { outsideFailure } from "../../../src/base/errors.ts";
import { NO_USAGE } from "../../../src/model/usage.ts";
import { DEFAULT_DEFINITIONS } from "../../../src/plan/definitions.ts";
import { advancePlanning } from "../../../src/plan/planning.ts";
import { packagesOf } from "../../../src/plan/schema.ts";
import { startPlanning } from "../../../src/plan/state.ts";
import { decide } from "../../../src/studio/pilot/holds.ts";

/**
 * The real planner is driven by a model that renames, reorders, drops and questions packages. Each
 * piece of work carries a mark in its scope, by which the test knows it whatever its id or title.
 */
const SCOPES = [
  "Walruses migrate northward beyond glaciers.",
  "Bakers knead sourdough before sunrise.",
  "Comets streak past distant telescopes.",
  "Violins tune quietly behind curtains.",
  "Tractors plough muddy autumn fields.",
];
const piece = fc.nat(SCOPES.length - 1);
const rarely = fc.nat(5).map((roll) => roll === 0);

const round = fc.record({
  packages: fc.uniqueArray(
    fc.record({
      piece,
      title: fc.nat(7),
      keepsId: fc.boolean(),
      after: fc.array(piece, { maxLength: 1 }),
    }),
    { selector: (each) => each.piece, minLength: 1 },
  ),
  draftFails: rarely,
  readingFails: fc.boolean(),
  points: fc.array(
    fc.oneof(
      { arbitrary: piece, weight: 8 },
      { arbitrary: fc.constantFrom("workstream", "plan"), weight: 1 },
    ),
    { maxLength: 2 },
  ),
});

/** Gives the plan, and what the last model to read a draft questioned. */
async function planWith(rounds) {
  let state = startPlanning({ intent: "Do several things", parts: ["packages"] });
  let questioned = [];
  const idOf = (number) => packagesOf(state.work).find(({ scope }) => scope === SCOPES[number])?.id;
  const unanswered = outsideFailure("model_unavailable", "No answer.", "Try again.");

  function drafted({ packages, draftFails }) {
    if (draftFails && state.rounds > 0) throw unanswered;
    const label = (each) => (each.keepsId && idOf(each.piece)) || `new-${each.piece}`;
    const written = packages.map((each) => ({
      id: label(each),
      title: ["Amber", "Birch", "Cedar", "Delta", "Ember", "Fjord", "Grove", "Heron"][each.title],
      scope: SCOPES[each.piece],
      items: ["Carve it"],
      acceptance_criteria: ["It works."],
      depends_on: packages
        .filter((other) => each.after.includes(other.piece) && other !== each)
        .map(label),
    }));
    return { workstreams: [{ title: "Everything", packages: written }] };
  }

  function read({ points, readingFails }) {
    if (readingFails && state.rounds > 1) throw unanswered;
    questioned = points.filter((about) => typeof about === "string" || idOf(about));
    const aim = (about) =>
      typeof about === "string" ? { about, id: "W1" } : { about: "package", id: idOf(about) };
    return { points: questioned.map((about) => ({ ...aim(about), text: "Why?" })) };
  }

  const ask = async ({ name, schema }) => ({
    value: schema.parse(
      name === "draft" ? drafted(rounds[state.rounds]) : read(rounds[state.rounds - 1]),
    ),
    usage: { ...NO_USAGE, requests: 1 },
  });
  const view = {
    model: { ask },
    definitions: DEFAULT_DEFINITIONS,
    visibility: { rules: { hide: [], allow: [] } },
  };
  while (state.stage !== "done") state = await advancePlanning(state, view);
  return { packages: packagesOf(state.work), points: state.planning_check.points, questioned };
}

const scenario = fc.record({
  rounds: fc.array(round, { minLength: 3, maxLength: 3 }),
  unready: fc.array(piece, { maxLength: 2 }),
  isSemi: rarely,
  isWithdrawn: rarely,
});

test("no run approves a questioned package, whatever the points, renames, reviews and mode", async () => {
  const seen = { approved: 0, approvedBesideQuestioned: 0 };
  const property = fc.asyncProperty(scenario, async ({ rounds, unready, isSemi, isWithdrawn }) => {
    const { packages, points, questioned } = await planWith(rounds);
    const pieceOf = ({ scope }) => SCOPES.indexOf(scope);
    const { approved, held } = decide({
      mode: isSemi ? "semi_autonomous" : "fully_autonomous",
      hasStandingApproval: !isWithdrawn,
      points,
      otherUnapproved: [],
      candidates: packages.map((each) => ({
        key: each.id,
        dependsOn: each.depends_on,
        unready: unready.includes(pieceOf(each)) ? "It is vague." : null,
      })),
    });

    const isAllHeld =
      isSemi || isWithdrawn || questioned.some((about) => typeof about === "string");
    for (const each of packages) {
      const place = approved.indexOf(each.id);
      const mayGo =
        !isAllHeld &&
        ![...questioned, ...unready].includes(pieceOf(each)) &&
        each.depends_on.every((id) =>
          approved.slice(0, place < 0 ? undefined : place).includes(id),
        );
      const isApproved = place >= 0;
      expect(isApproved && !mayGo).toBe(false);
      expect((held.get(each.id) ?? []).length === 0).toBe(isApproved);
      // Nothing but a point, a review or a dependency holds a package back.
      expect(mayGo && points.length === 0 && !isApproved).toBe(false);
    }
    seen.approved += approved.length;
    if (questioned.length > 0) seen.approvedBesideQuestioned += approved.length;
  });
  await fc.assert(property, { seed: 10, numRuns: 400, endOnFailure: true });
  expect(seen.approved).toBeGreaterThan(100);
  expect(seen.approvedBesideQuestioned).toBeGreaterThan(5);
});
