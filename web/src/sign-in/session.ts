import { useMutation } from "@tanstack/react-query";
import { api } from "../api/client.ts";
import { useResource } from "../api/queries.ts";

export function useSession() {
  return useResource("/session", {});
}

/** Reloads the page, so that nothing of this person's stays in memory. */
export function useSignOut() {
  return useMutation({
    mutationFn: () => api.post("/sign-out", {}),
    onSuccess: () => location.assign("/"),
  });
}
