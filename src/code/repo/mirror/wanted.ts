import { badInput } from "../../../base/errors.ts";
import { branchOf } from "../revision.ts";
import type { Connection } from "./connect.ts";

export const COMMIT_ID = /^[0-9a-f]{7,64}$/i;

const BRANCHES_NAMED = 8;

/** The full name of the host's ref that `name` means, by git's own order. */
export function fullNameOf({ refs, head }: Connection, name: string): string | undefined {
  const branches = [...refs.keys()].filter((ref) => ref.startsWith("refs/heads/"));
  const meanings =
    name === "HEAD"
      ? // The host's HEAD may name a branch that was never pushed.
        [head ?? "HEAD", "refs/heads/main", "refs/heads/master", ...branches]
      : [name, `refs/tags/${name}`, `refs/heads/${name}`, name.replace(/^origin\//, "refs/heads/")];
  return meanings.find((meaning) => refs.has(meaning));
}

/** Splits `feature/login/src/api` into a ref and a path. The longest name that is a ref wins. */
export function splitView(
  view: string,
  connection: Connection | undefined,
): { ref: string; path: string } {
  const parts = view.split("/");
  const last = parts.findLastIndex(
    (_, at) => connection && fullNameOf(connection, parts.slice(0, at + 1).join("/")),
  );
  const length = Math.max(last, 0) + 1;
  return { ref: parts.slice(0, length).join("/"), path: parts.slice(length).join("/") };
}

/** Whether the host's branches and tags alone can't settle what this means. */
export function needsAllRefs(name: string): boolean {
  const [start = ""] = name.split(/[/~^]/);
  return start === "HEAD" || start === "refs" || COMMIT_ID.test(start);
}

export function branchesOf({ refs }: Connection): string[] {
  return [...refs.keys()].flatMap(
    (name) => (name.startsWith("refs/heads/") && branchOf(name)) || [],
  );
}

export function noSuchRef(connection: Connection, ref: string): Error {
  const { name } = connection.remote.address;
  const branches = branchesOf(connection);
  if (branches.length === 0)
    return badInput("repo_empty", `${name} has no commits on any branch yet.`, "Push some first.");
  const more =
    branches.length > BRANCHES_NAMED ? ` and ${branches.length - BRANCHES_NAMED} more` : "";
  return badInput(
    "ref_not_found",
    `${name} has no branch, tag or commit "${ref}".`,
    `Push it first, or choose one of its branches: ${branches.slice(0, BRANCHES_NAMED).join(", ")}${more}.`,
  );
}
