import { usePolled } from "../api/queries.ts";
import { useStudio } from "../shell/studio.ts";

const EVERY_MS = 15_000;

/** All that waits for a person. Runs add to it with nobody at the keyboard. */
export function useWaiting() {
  return usePolled("/studios/{id}/waiting", { id: useStudio().studio.id }, EVERY_MS);
}
