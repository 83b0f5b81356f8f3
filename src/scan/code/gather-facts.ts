import { type Controls, step } from "../../base/progress.ts";
import { counted, grouped } from "../../base/text/phrases.ts";
import { isLasting } from "../../code/index/segment.ts";
import type { Slot } from "../../code/index/slot.ts";
import type { FileFacts } from "../../code/languages/facts.ts";
import type { Unparsed } from "../../code/languages/parse.ts";
import { UNSETTLED } from "../../code/repo/listing/disk-files.ts";
import type { ListedFile } from "../../code/repo/listing/listing.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { describeUnread } from "../../code/repo/unread.ts";
import { openParsers } from "./parsers.ts";

type ParseResult = FileFacts | Unparsed;
export type StoredFacts = [path: string, version: string, outcome: ParseResult][];

export interface Gathered {
  outcomes: Map<string, ParseResult>;
  /** No file changed during the scan and no failure was transient, so the result can be cached. */
  isSettled: boolean;
}

/** Text is read this many files ahead of the parsers, which bounds the memory. */
const BATCH_SIZE = 200;

/** What each file says, parsing only those that the cache does not know in this version. */
export async function gatherFacts(
  snapshot: Snapshot,
  files: readonly ListedFile[],
  slot: Slot<StoredFacts>,
  controls: Controls,
): Promise<Gathered> {
  const versions = new Map(files.map(({ path, version }) => [path, version]));
  const outcomes = new Map<string, ParseResult>();
  for (const [path, version, outcome] of slot.read() ?? [])
    if (versions.get(path) === version) outcomes.set(path, outcome);
  const absent = [...versions.keys()].filter((path) => !outcomes.has(path));
  if (absent.length === 0) return { outcomes, isSettled: true };

  async function* texts(): AsyncGenerator<[path: string, text: string]> {
    for (let done = 0; done < absent.length; done += BATCH_SIZE) {
      step(controls, `Parsing ${grouped(done)} of ${counted(absent.length, "file")}`);
      const batch = absent.slice(done, done + BATCH_SIZE);
      for (const [path, text] of await snapshot.read(batch, (changed) =>
        versions.set(changed, UNSETTLED),
      )) {
        controls.signal?.throwIfAborted();
        if (typeof text === "string") yield [path, text];
        else
          outcomes.set(path, {
            problem: `not read: ${describeUnread(text.reason)}`,
            isTransient: !isLasting(text.reason),
          });
      }
    }
  }

  const parsers = await openParsers(absent.length);
  try {
    const queue = texts();
    const lanes = Array.from({ length: parsers.lanes }, async () => {
      for await (const [path, text] of queue) outcomes.set(path, await parsers.parse(path, text));
    });
    // After an abort, each lane must finish its file before the threads are closed.
    await Promise.allSettled(lanes);
    await Promise.all(lanes);
  } finally {
    await parsers.close();
  }

  const lasting: StoredFacts = [];
  for (const [path, outcome] of outcomes) {
    const version = versions.get(path)!;
    if (version !== UNSETTLED && !("isTransient" in outcome && outcome.isTransient))
      lasting.push([path, version, outcome]);
  }
  slot.write(lasting);
  return { outcomes, isSettled: lasting.length === files.length };
}
