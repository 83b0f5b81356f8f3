import type { Controls } from "../../base/progress.ts";
import type { Model } from "../../model/model.ts";
import type { Author, Backend } from "../backend/backend.ts";
import type { RunRow } from "../database/run-tables.ts";
import type { RunState } from "./state.ts";

/** What a stage is given for one step. It is a `Controls` whose notices become the run's notes. */
export interface StepContext extends Required<Controls> {
  backend: Backend;
  run: RunRow;
  state: RunState;
  /** Whoever launched the run. */
  author: Author;
  /** The studio's model, counted against the run's limit. */
  model: () => Promise<Model>;
  /** The same, for a step of several requests: after a crash or a stop, it repeats none. */
  modelAskingOnce: () => Promise<Model>;
  /**
   * The checkpoint. What `write` does and the state that it gives are stored together or not at
   * all, under the studio's lock, and only while this process holds the run's job.
   */
  save: (write: (tx: Backend) => RunState | Promise<RunState>) => Promise<void>;
}

/** One step of a stage. With nothing to do yet, it returns when to run again. */
export type StageStep = (context: StepContext) => Promise<void | { againInMs: number }>;
