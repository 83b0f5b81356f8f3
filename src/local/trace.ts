import { withIndex } from "../code/index/repository-index.ts";
import { corpusOf } from "../find/corpus.ts";
import { cleanSubjects } from "../trace/subjects.ts";
import { type Trace, traceSubjects } from "../trace/trace.ts";
import { openWorkspace, type RepositoryOptions } from "./workspace.ts";

/** Follows names or files through every layer of the code. Never asks a model. */
export async function trace(
  names: string | readonly string[],
  options: RepositoryOptions = {},
): Promise<Trace> {
  const subjects = cleanSubjects([names].flat());
  const { snapshot, cache } = await openWorkspace(options);
  const { cwd = process.cwd(), signal } = options;
  return withIndex(snapshot, cache, options, (index) =>
    traceSubjects(corpusOf(index), subjects, { cwd, signal }),
  );
}
