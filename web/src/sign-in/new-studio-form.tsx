import { useNavigate } from "@tanstack/react-router";
import type { StudioInput } from "#api";
import { api } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import { Input } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";

export function NewStudioForm() {
  const navigate = useNavigate();
  const create = useAction(
    (input: StudioInput) => api.post("/studios", { body: input }),
    ({ id }) => navigate({ to: "/studios/$studioId", params: { studioId: id } }),
  );
  return (
    <Form
      submit="Create studio"
      status={create}
      onSubmit={(entered) => create.mutate({ name: entered("name") })}
    >
      <Input
        label="Studio name"
        hint="A studio has its own people, repositories and intents. Nobody outside it sees them."
        name="name"
        required
        maxLength={80}
        autoFocus
      />
    </Form>
  );
}
