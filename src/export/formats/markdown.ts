import { slugOf } from "../../base/text/slug.ts";
import { blocksOf, notes } from "../../plan/markdown.ts";
import { markdownOf, provenance } from "../document.ts";
import { type Format, holdsAll } from "../format.ts";
import { firstUsable } from "../names.ts";

/** One file that reads as `plan.md` does, for an issue, a wiki or any agent. */
export const markdown: Format = {
  title: "Markdown",
  folder: "plans",
  export(plan, destination) {
    const text = markdownOf([...blocksOf(plan), ...notes(provenance(plan))]);
    const filesAs = (name: string) => [{ path: `${name}.md`, text }];
    const usable = firstUsable(
      slugOf(plan.intent.title),
      (name) =>
        destination.read(`${name}.md`) === undefined || holdsAll(destination, filesAs(name)),
    );
    return { files: filesAs(usable.name), place: `${usable.name}.md`, notes: usable.notes };
  },
};
