import { useResource } from "../api/queries.ts";
import { NoModelNotice, SwitchedOffNotice } from "../settings/notices.tsx";
import { useStudio } from "../shell/studio.ts";

/** A notice if conversations are turned off or have no model, and false otherwise. */
export function useDisabledNotice() {
  const { studio } = useStudio();
  const trust = useResource("/studios/{id}/trust", { id: studio.id }).data;
  const settings = useResource("/studios/{id}/model", { id: studio.id }).data;
  if (trust?.conversations === false)
    return (
      <SwitchedOffNotice title="Conversations are turned off">
        No message can be sent. Earlier conversations stay readable, but reach no planner.
      </SwitchedOffNotice>
    );
  return settings?.model === null && <NoModelNotice>A conversation needs one.</NoModelNotice>;
}
