import type { ModelSettings, Trust } from "#api";
import { useResource } from "../api/queries.ts";
import { NoModelNotice, SwitchedOffNotice } from "../settings/notices.tsx";
import { useStudio } from "../shell/studio.ts";

/** The notice of a setting that keeps anyone from talking, if one does. */
export function useObstacle() {
  const { base } = useStudio();
  const trust = useResource<Trust>(`${base}/trust`).data;
  const settings = useResource<ModelSettings>(`${base}/model`).data;
  if (trust?.conversations === false)
    return (
      <SwitchedOffNotice title="Conversations are turned off">
        No message can be sent. Earlier conversations stay readable, but reach no planner.
      </SwitchedOffNotice>
    );
  return settings?.model === null && <NoModelNotice>A conversation needs one.</NoModelNotice>;
}
