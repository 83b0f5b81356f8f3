import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import type { IntentInput } from "#api";
import { ApiError } from "../api/api-error.ts";
import { api } from "../api/client.ts";
import { useAction, useResource } from "../api/queries.ts";
import { whatIsSent } from "../check/wording.ts";
import { ConnectionSelect } from "../connections/connection-select.tsx";
import { useConnections, useStudio } from "../shell/studio.ts";
import { Checkbox } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { IntentFields, intentOf } from "./intent-fields.tsx";

/** Creates an intent and, unless told not to, starts its first check. */
export function NewIntentForm({ secondary }: { secondary?: ReactNode }) {
  const { studio, params } = useStudio();
  const navigate = useNavigate();
  const connections = useConnections().data?.items.filter(({ archived }) => !archived) ?? [];
  const model = useResource("/studios/{id}/model", { id: studio.id }).data;
  const trust = useResource("/studios/{id}/trust", { id: studio.id }).data;
  const [wantsCheck, setWantsCheck] = useState(true);
  const [chosenId, setChosenId] = useState<string>();
  const connection = connections.find(({ id }) => id === chosenId) ?? connections[0];
  const canCheck = connection && model && trust?.checks;
  const willCheck = canCheck && wantsCheck;

  const create = useAction(
    async (input: IntentInput) => {
      const { id } = await api.post("/studios/{id}/intents", { id: studio.id, body: input });
      try {
        if (willCheck)
          await api.post("/intents/{id}/checks", { id, body: { connection_id: connection.id } });
        return { id };
      } catch (error) {
        // The intent is saved, so sending the form again would make a second one.
        if (!(error instanceof ApiError)) throw error;
        return { id, notChecked: `${error.message} ${error.hint}` };
      }
    },
    ({ id, notChecked }) =>
      navigate({
        to: "/studios/$studioId/intents/$intentId",
        params: { ...params, intentId: id },
        state: { notChecked },
      }),
  );

  return (
    <Form
      submit={willCheck ? "Create and check" : "Create intent"}
      status={create}
      secondary={secondary}
      onSubmit={(entered) => create.mutate(intentOf(entered))}
    >
      <IntentFields />
      {canCheck && (
        <Checkbox
          label={`Check what ${connection.name} already has for this`}
          hint={whatIsSent(model)}
          checked={wantsCheck}
          onChange={({ target }) => setWantsCheck(target.checked)}
        />
      )}
      {willCheck && (
        <ConnectionSelect connections={connections} value={connection.id} onChange={setChosenId} />
      )}
    </Form>
  );
}
