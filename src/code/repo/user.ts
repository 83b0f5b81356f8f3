import { userInfo } from "node:os";
import { askGit } from "./git.ts";
import { RAW } from "./raw.ts";
import type { Snapshot } from "./snapshot.ts";

/** The name that the user commits under, else the one that they log in with. */
export async function userName(snapshot: Snapshot): Promise<string> {
  const name = await askGit(snapshot[RAW].git, ["config", "user.name"]);
  try {
    return name ?? userInfo().username;
  } catch {
    // A container may run under an id that has no account.
    return "unknown";
  }
}
