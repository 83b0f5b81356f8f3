import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import type { Intent, IntentInput, ModelSettings, Trust } from "#api";
import { ApiError } from "../api/api-error.ts";
import { api } from "../api/client.ts";
import { useAction, useResource } from "../api/queries.ts";
import { whatIsSent } from "../check/wording.ts";
import { useConnections, useStudio } from "../shell/studio.ts";
import { Checkbox, Select } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { IntentFields, intentOf } from "./intent-fields.tsx";

/** Creates an intent and, unless told not to, starts its first check. */
export function NewIntentForm({ secondary }: { secondary?: ReactNode }) {
  const { base, params } = useStudio();
  const navigate = useNavigate();
  const connections = useConnections().data?.items.filter(({ archived }) => !archived) ?? [];
  const model = useResource<ModelSettings>(`${base}/model`).data;
  const trust = useResource<Trust>(`${base}/trust`).data;
  const [wantsCheck, setWantsCheck] = useState(true);
  const [chosenId, setChosenId] = useState<string>();
  const connection = connections.find(({ id }) => id === chosenId) ?? connections[0];
  const canCheck = connection && model && trust?.checks;
  const willCheck = canCheck && wantsCheck;

  const create = useAction(
    async (input: IntentInput) => {
      const { id } = await api.post<Intent>(`${base}/intents`, input);
      try {
        if (willCheck) await api.post(`/intents/${id}/checks`, { connection_id: connection.id });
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
      {willCheck && connections.length > 1 && (
        <Select
          label="Repository"
          options={connections.map(({ id, name }) => ({ value: id, label: name }))}
          value={connection.id}
          onChange={setChosenId}
        />
      )}
    </Form>
  );
}
