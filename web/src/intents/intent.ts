import { createContext, use } from "react";
import type { Intent } from "#api";
import { isUnderWay, useResource } from "../api/queries.ts";

export const IntentContext = createContext<Intent | null>(null);

/** The intent whose page this is. */
export function useIntent() {
  return use(IntentContext)!;
}

/** Its check, and whether the planners are shown it. Polled while one is under way. */
export function useCodebase() {
  return useResource("/intents/{id}/codebase", { id: useIntent().id }, ({ attempt }) =>
    isUnderWay(attempt),
  );
}
