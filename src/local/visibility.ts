import type { Visibility } from "../base/guard/stored/visibility.ts";
import { checksIn } from "./check/check-files.ts";
import { loadPlans } from "./plan/plans-folder.ts";
import { projectFolderOf } from "./project-folder.ts";
import { openWorkspace, type RepositoryOptions, type Workspace } from "./workspace.ts";

/** What may be shown today. One record may repeat what a check or a plan has quoted, so those count too. */
export function visibilityIn(workspace: Workspace): Visibility {
  const { snapshot, home } = workspace;
  const { rules, files, unread } = snapshot;
  const plans = loadPlans(projectFolderOf(snapshot, home.dataDir), {}).map(({ plan }) => plan);
  return { rules, files, unread, related: [...checksIn(workspace).list(), ...plans] };
}

/** For a result that holds stored text, on its way to an agent. */
export async function openVisibility(options: RepositoryOptions): Promise<Visibility> {
  return visibilityIn(await openWorkspace(options));
}
