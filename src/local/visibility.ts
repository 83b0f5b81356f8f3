import type { Visibility } from "../base/guard/stored/visibility.ts";
import { checksIn } from "./check/check-files.ts";
import { openWorkspace, type RepositoryOptions, type Workspace } from "./workspace.ts";

/** What may be shown today. Plans and conversations repeat what checks have quoted, so those count too. */
export function visibilityIn(workspace: Pick<Workspace, "home" | "snapshot">): Visibility {
  const { rules, files, unread } = workspace.snapshot;
  return { rules, files, unread, related: checksIn(workspace).list() };
}

/** For a result that holds stored text, on its way to an agent. */
export async function openVisibility(options: RepositoryOptions): Promise<Visibility> {
  return visibilityIn(await openWorkspace(options));
}
