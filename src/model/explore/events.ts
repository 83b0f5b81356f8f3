import type { Controls } from "../../base/progress.ts";

/** What can be shown while a model explores. All text in it is redacted. */
export type ExploreEvent =
  | { type: "text"; text: string }
  | { type: "command_started"; id: string; tool: string; command: string }
  /** `exit_code` is null for a command that was refused, stopped or could not be run. */
  | { type: "command_ended"; id: string; exit_code: number | null; output: string };

export interface ExploreControls extends Controls {
  onEvent?: (event: ExploreEvent) => void;
}
