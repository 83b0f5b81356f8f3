import { credentialFoldersIn, kindOfFile } from "./file-names.ts";
import { matching, matchingByName, readingsOf } from "./path-patterns.ts";
import { redactName } from "./redact.ts";

/** `never_read` is hidden altogether. A `data_file` is listed, but not read. */
export type Access = "read" | "never_read" | "data_file";

/** The user's own settings, as gitignore-style patterns. */
export interface AccessRules {
  hide: readonly string[];
  allow: readonly string[];
}

interface Folder {
  path: string;
  name: string;
  /** The folders on the way to this one, itself included, that are there to hold credentials. */
  closedBy: readonly string[];
}

/** Decides from a repository-relative path, with `/`, whether a file may be read. */
export function createGuard(rules: AccessRules): (path: string) => Access {
  const isHidden = matching(rules.hide.flatMap(readingsOf));
  const allowed = rules.allow.flatMap(readingsOf);
  const isAllowed = matching(allowed);
  const isAllowedByName = matchingByName(allowed);
  const folders = new Map<string, Folder>();
  let latest = describeFolder("");

  // Paths come sorted, so the folder is nearly always the one before.
  function folderAt(path: string): Folder {
    if (path === latest.path) return latest;
    latest = folders.get(path) ?? describeFolder(path);
    folders.set(path, latest);
    return latest;
  }

  return (path) => {
    if (isHidden(path)) return "never_read";

    const nameStart = path.lastIndexOf("/") + 1;
    const folder = folderAt(path.slice(0, nameStart));
    const name = path.slice(nameStart).toLowerCase();
    const kind = kindOfFile(name, folder.name);

    // Credentials open only to a pattern that spells out their name, so never by accident.
    if (folder.closedBy.some((closed) => !isAllowedByName(path, closed))) return "never_read";
    if (kind === "credentials" && !isAllowedByName(path, name)) return "never_read";
    // A path is shown and sent as it is, so one that holds a secret is a credential itself.
    if (redactName(path) !== path && !isAllowedByName(path, name)) return "never_read";
    return kind === "data" && !isAllowed(path) ? "data_file" : "read";
  };
}

/** `path` is empty or ends with `/`. */
function describeFolder(path: string): Folder {
  const lowerPath = path.toLowerCase();
  const name = lowerPath.slice(lowerPath.lastIndexOf("/", lowerPath.length - 2) + 1, -1);
  return { path, name, closedBy: credentialFoldersIn(lowerPath) };
}
