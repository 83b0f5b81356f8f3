import type { z } from "zod";
import { type Controls, notice } from "../base/progress.ts";
import type { Cache } from "../code/index/cache.ts";
import { fingerprintOf } from "../code/repo/fingerprint.ts";
import { originOf } from "../code/repo/origin.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { removeSandbox } from "../code/sandbox/sandbox.ts";
import { Conversation } from "./conversation.ts";

/** The code that a conversation is about: a commit, or else the fingerprint of files as they stood. */
export const Pin = Conversation.pick({
  repository: true,
  folder: true,
  branch: true,
  commit: true,
  dirty: true,
  fingerprint: true,
});

export type Pin = z.infer<typeof Pin>;

export interface PinnedCode {
  pin: Pin;
  snapshot: Snapshot;
  cache: Cache;
}

export async function pinOf(snapshot: Snapshot): Promise<Pin> {
  const origin = originOf(snapshot);
  return pinnedCommit(origin) ? origin : { ...origin, fingerprint: await fingerprintOf(snapshot) };
}

export function pinnedCommit({ commit, dirty }: Pin): string | undefined {
  return dirty ? undefined : (commit ?? undefined);
}

/**
 * Opens a conversation's code: its commit, wherever its branch has gone since, or else the files as
 * they now stand, with a new pin. `open` is given no commit for those.
 */
export async function openPinned(
  { id, pin }: { id: string; pin: Pin },
  open: (commit?: string) => Promise<Omit<PinnedCode, "pin">>,
  controls: Controls,
): Promise<PinnedCode> {
  const commit = pinnedCommit(pin);
  const { snapshot, cache } = await open(commit);
  if (commit !== undefined) return { pin, snapshot, cache };

  const fingerprint = await fingerprintOf(snapshot);
  if (pin.fingerprint !== undefined && pin.fingerprint !== fingerprint) {
    notice(
      controls,
      "No commit pins this conversation, and the files have changed. It goes on with them as they are now.",
    );
    await removeSandbox(cache.directory, id);
  }
  return { pin: { ...originOf(snapshot), fingerprint }, snapshot, cache };
}
