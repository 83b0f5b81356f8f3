import { jsonValueIn, withJsonValue } from "../../base/text/edit-json.ts";
import { plain } from "../../base/text/markdown.ts";
import { approachBlocks, list, paragraphs } from "../../plan/markdown.ts";
import type { Plan, WorkPackage } from "../../plan/schema.ts";
import { markdownOf, provenance } from "../document.ts";
import type { Format } from "../format.ts";
import { firstUsable, kebabNameOf } from "../names.ts";
import { inWorkOrder } from "../work-order.ts";

const FILE = ".taskmaster/tasks/tasks.json";

/** One tag, beside any others. Each package is a task, and each of its items a subtask. */
export const taskMaster: Format = {
  title: "Task Master",
  export(plan, destination) {
    const present = destination.read(FILE) ?? "";
    const isUntagged = Array.isArray(jsonValueIn(present, ["tasks"], FILE));
    const tagged = isUntagged ? underMaster(present) : present;
    const content = tagOf(plan);

    const held = (tag: string) => JSON.stringify(jsonValueIn(tagged, [tag], FILE));
    const { name: tag, notes } = firstUsable(
      kebabNameOf(plan),
      (name) => held(name) === undefined || held(name) === JSON.stringify(content),
    );
    const text = held(tag) === undefined ? withJsonValue(tagged, [tag], content, FILE) : present;
    const moved = `${FILE} had no tags, so its tasks are now under "master", where Task Master itself would move them.`;
    return {
      files: [{ path: FILE, text }],
      place: FILE,
      tag,
      notes: isUntagged ? [moved, ...notes] : notes,
    };
  },
};

function underMaster(untagged: string): string {
  const eol = untagged.includes("\r\n") ? "\r\n" : "\n";
  return ["{", `  "master": ${untagged.trim().replaceAll("\n", "\n  ")}`, "}", ""].join(eol);
}

function tagOf(plan: Plan) {
  const { id, intent, brief, left_out, removed, planning_check, commit, created_at } = plan;
  const { codebase_check } = plan;
  const packages = inWorkOrder(plan);
  const ids = packages.map((each) => each.id);
  return {
    tasks: packages.map((each) => taskOf(each, (other) => ids.indexOf(other) + 1)),
    metadata: {
      created: created_at,
      updated: created_at,
      description: `${plain(intent.title)} (${provenance(plan)})`,
      groundplan: {
        plan: id,
        commit,
        intent,
        brief,
        left_out,
        removed,
        planning_check,
        codebase_check,
      },
    },
  };
}

function taskOf(workPackage: WorkPackage, numberOf: (id: string) => number) {
  const { id, title, scope, size, features, adds, approach } = workPackage;
  // The fields are audited as one text, so each must end with the audit on.
  const details = approach ? [...approachBlocks(approach), { text: "", isWork: true }] : [];
  return {
    id: numberOf(id),
    title: plain(`${id}: ${title}`),
    description: paragraphs(scope) || id,
    status: "pending",
    priority: "medium",
    dependencies: workPackage.depends_on.map(numberOf),
    details: markdownOf(details).trim(),
    testStrategy: list(workPackage.acceptance_criteria.map(plain)),
    subtasks: workPackage.items.map((item, at) => ({
      id: at + 1,
      title: plain(item.title),
      description: paragraphs(item.text) || `Item ${at + 1} of ${id}.`,
      status: "pending",
      dependencies: [],
      details: "",
    })),
    metadata: {
      package: id,
      size,
      features,
      adds,
      files: approach?.files ?? [],
      citations: approach?.builds_on.flatMap(({ citations }) => citations) ?? [],
    },
  };
}
