import { join } from "node:path";
import { shortHash } from "../base/text/short-hash.ts";
import { identityOf, type Location } from "../code/repo/locate.ts";

export const REVIEW_FILE = "code_review.json";

/** A folder of reviews. One that a repository `supplied` may be a link that someone committed. */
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
