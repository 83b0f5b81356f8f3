import { namesIn } from "../../base/disk/names-in.ts";
import { UNFINISHED_SUFFIX } from "../../base/disk/write-atomically.ts";
import {
  claimFile,
  claimFiles,
  contentsFolder,
  type Label,
  readClaim,
  readLabel,
  removeClaim,
  removeContents,
  usedAt,
} from "./store.ts";

export interface StoredSandbox extends Pick<Label, "repository" | "commit" | "dirty" | "bytes"> {
  key: string;
  /** How many conversations and plans have it. */
  owners: number;
  usedAt: number;
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const OWNED_FOR = 7 * 24 * HOUR;
const UNOWNED_FOR = 24 * HOUR;
/** Each edit to a work tree makes a new clone, so only the latest few are kept. */
const UNOWNED_PER_REPOSITORY = 2;

/** The most recently used comes first. */
export function listSandboxes(directory: string): StoredSandbox[] {
  const claimed = claimFiles(directory).map((file) => readClaim(file)?.key);
  return namesIn(contentsFolder(directory))
    .flatMap((key) => {
      const folder = contentsFolder(directory, key);
      const label = key.endsWith(UNFINISHED_SUFFIX) ? undefined : readLabel(folder);
      const owners = claimed.filter((other) => other === key).length;
      return label ? [{ ...label, key, owners, usedAt: usedAt(folder) }] : [];
    })
    .toSorted((a, b) => b.usedAt - a.usedAt);
}

/** Removes an owner's sandbox. The contents stay only if another owner has them too. */
export async function removeSandbox(directory: string, owner: string): Promise<void> {
  const file = claimFile(directory, owner);
  const key = readClaim(file)?.key;
  removeClaim(file);
  if (key) await removeIfUnowned(directory, key);
}

export async function removeIfUnowned(directory: string, key: string): Promise<void> {
  if (!claimFiles(directory).some((file) => readClaim(file)?.key === key))
    await removeContents(contentsFolder(directory, key));
}

/** Removes every sandbox, whoever owns it, or those of one `repository` as results name it. */
export async function removeSandboxes(directory: string, repository?: string): Promise<void> {
  const isMeant = (record?: { repository: string }): boolean =>
    repository === undefined || record?.repository === repository;
  for (const file of claimFiles(directory)) if (isMeant(readClaim(file))) removeClaim(file);
  for (const key of namesIn(contentsFolder(directory))) {
    const folder = contentsFolder(directory, key);
    if (isMeant(readLabel(folder))) await removeContents(folder);
  }
}

export async function expireSandboxes(directory: string): Promise<void> {
  const idleFor = (path: string): number => Date.now() - usedAt(path);
  for (const file of claimFiles(directory)) if (idleFor(file) > OWNED_FOR) removeClaim(file);

  const stored = listSandboxes(directory);
  const unowned = stored.filter(({ owners }) => owners === 0);
  function lifeOf(key: string): number {
    const sandbox = stored.find((other) => other.key === key);
    // With no label it is being made, or was left by a process that was killed.
    if (!sandbox) return HOUR;
    if (sandbox.owners > 0) return OWNED_FOR;
    const rank = unowned
      .filter((other) => other.repository === sandbox.repository)
      .indexOf(sandbox);
    return rank < UNOWNED_PER_REPOSITORY ? UNOWNED_FOR : MINUTE;
  }
  for (const key of namesIn(contentsFolder(directory))) {
    const folder = contentsFolder(directory, key);
    if (idleFor(folder) > lifeOf(key)) await removeContents(folder);
  }
}
