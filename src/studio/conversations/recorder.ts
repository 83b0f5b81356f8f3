import type { ChatMessage } from "../../chat/conversation.ts";
import type { ChatEvent } from "../../chat/turn.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { packTexts } from "../checks/files.ts";
import { repeat } from "../jobs/repeat.ts";
import type { RunningJob } from "../jobs/running-job.ts";
import type { Turn, TurnEntry } from "../schemas/conversations.ts";
import { getTrust } from "../settings/trust.ts";
import { citedIn, entriesOf, withEvent } from "./entries.ts";

const EVERY_MS = 150;

/** Streams a running turn to the database, where any server can read it or ask it to stop. */
export interface Recorder {
  /** Someone pressed Stop, or an owner turned conversations off. */
  stopped: AbortSignal;
  onEvent: (event: ChatEvent) => void;
  /** Stores the model's messages so far and the files that they cite, and clears the live entries. */
  checkpoint: (messages: ChatMessage[], usage: Turn["usage"], snapshot: Snapshot) => Promise<void>;
  close: () => Promise<void>;
}

export function openRecorder(job: RunningJob): Recorder {
  const { backend, row } = job;
  const { db } = backend;
  const stop = new AbortController();
  const storedPaths = new Set<string>();
  let live: TurnEntry[] = [];
  // Starts undefined, so that the first write clears what an earlier attempt left.
  let shown: TurnEntry[] | undefined;
  let showing: Promise<unknown> = Promise.resolve();
  let isCheckpointing = false;

  function show(): Promise<unknown> {
    shown = live;
    const held = db
      .selectFrom("jobs")
      .select("id")
      .where((where) => where.and({ id: row.id, attempt: row.attempt, status: "running" }));
    const update = db.updateTable("turns").set({ live: JSON.stringify(live) });
    return update.where("id", "in", held).execute();
  }

  const ticking = repeat(backend.log, "record a turn", EVERY_MS, async () => {
    if (shown !== live && !isCheckpointing) await (showing = show());
    const query = db.selectFrom("turns").select("stopping").where("id", "=", row.id);
    const turn = await query.executeTakeFirst();
    const { conversations: isOn } = await getTrust(backend, row.studio_id);
    if (turn?.stopping !== 0 || !isOn) stop.abort();
  });

  return {
    stopped: stop.signal,
    onEvent: (event) => void (live = withEvent(live, event)),
    async checkpoint(messages, usage, snapshot) {
      const cited = new Set(citedIn(entriesOf(messages)).map(({ path }) => path));
      const files = await packTexts(
        snapshot,
        [...cited].filter((path) => !storedPaths.has(path)),
      );
      isCheckpointing = true;
      await showing.catch(() => {});
      await job.store(async (tx) => {
        await tx.db
          .updateTable("turns")
          .set({ messages: JSON.stringify(messages), usage: JSON.stringify(usage), live: "[]" })
          .where("id", "=", row.id)
          .execute();
        for (const file of files)
          await tx.db
            .insertInto("turn_files")
            .values({ ...file, turn_id: row.id })
            .onConflict((clash) => clash.doNothing())
            .execute();
      });
      for (const path of cited) storedPaths.add(path);
      shown = live = [];
      isCheckpointing = false;
    },
    close: ticking.stop,
  };
}
