import { isTaskMaster, taskMasterDocument } from "./task-master.ts";
import { withoutUnaudited } from "./unaudited.ts";

/** One file of a plan, as Markdown. A plan is a list of these, in the order they are read in. */
export interface PlanDocument {
  /** As it is shown. Null for a plan that was given as text. */
  file: string | null;
  text: string;
  /** Where `text` was made from another format: the line of the file that each of its lines came from. */
  sourceLines?: number[];
  /** `whole`: it lies in the plan's folder, but is not read. `part`: the audit is turned off in it. */
  skipped?: "whole" | "part";
}

export interface PlanOptions {
  /** Which of a Task Master file's tags to read. Default: all. */
  tag?: string;
}

/** Markdown, plain text or Task Master's JSON. */
export function documentOf(
  written: string,
  file: string | null = null,
  { tag }: PlanOptions = {},
): PlanDocument {
  const text = written.replace(/^\ufeff/, "").replaceAll(/\r\n?/g, "\n");
  const document = isTaskMaster(text, file)
    ? taskMasterDocument(text, file ?? "The plan", tag)
    : { text };
  const audited = withoutUnaudited(document.text);
  return {
    file,
    ...document,
    text: audited,
    ...(audited !== document.text && { skipped: "part" }),
  };
}
