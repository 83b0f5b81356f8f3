import { join } from "node:path";
import { shortHash } from "../base/text/short-hash.ts";
import { identityOf, type Location } from "../code/repo/locate.ts";

export const REVIEW_FILE = "code_review.json";

/** The folder of a project's review and plans. If a repository `supplied` it, it may be a committed link. */
export interface ProjectFolder {
  folder: string;
  supplied: boolean;
}

/** `.groundplan/` in what is read or, where there is no work tree, a folder in the user's home. */
export function projectFolderOf(location: Location, dataDir: string): ProjectFolder {
  const { kind, root, folder } = location;
  if (kind === "work_tree" || kind === "folder")
    return { folder: join(root, folder ?? "", ".groundplan"), supplied: true };
  const read = identityOf(location) + (folder === null ? "" : `\n${folder}`);
  const name = shortHash(read);
  return { folder: join(dataDir, "reviews", name), supplied: false };
}
