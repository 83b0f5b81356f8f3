import { createContext, use } from "react";
import type { Me, Studio } from "#api";
import { useResource } from "../api/queries.ts";

export const StudioContext = createContext<{ me: Me; studio: Studio } | null>(null);

/** The signed-in user and the studio that is open. `params` is for links. */
export function useStudio() {
  const { me, studio } = use(StudioContext)!;
  return {
    me,
    studio,
    isOwner: studio.role === "owner",
    params: { studioId: studio.id },
  };
}

export function useConnections() {
  return useResource("/studios/{id}/connections", { id: useStudio().studio.id });
}
