import { ListPlus, Undo2 } from "lucide-react";
import { api } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import { useIntent } from "../intents/intent.ts";
import { Button } from "../ui/button.tsx";
import { useWork } from "./work.ts";

/** A button that has the planners include something that the check says exists, or undoes that. */
export function usePlanAnyway(claim: string, { compact = false } = {}) {
  const { id } = useIntent();
  const isPlanned = useWork(id).data?.planned_anyway.some((each) => each.claim === claim) ?? false;
  const toggle = useAction(() =>
    api.put("/intents/{id}/planned-anyway", { id, body: { claim, planned: !isPlanned } }),
  );
  const label = isPlanned ? "Leave out again" : "Plan after all";
  const button = (
    <Button
      variant="quiet"
      size="small"
      className="-my-1"
      icon={isPlanned ? Undo2 : ListPlus}
      title={isPlanned ? undefined : "The next packages that are generated will include this."}
      busy={toggle.isPending}
      onClick={() => toggle.mutate()}
    >
      <span className={compact ? "max-sm:sr-only" : undefined}>{label}</span>
    </Button>
  );
  return { isPlanned, button, error: toggle.error };
}
