import { useNavigate } from "@tanstack/react-router";
import type { PackageInput, Workstream } from "#api";
import { api } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import { useDraft } from "../editing/draft.tsx";
import { useIntent } from "../intents/intent.ts";
import { useStudio } from "../shell/studio.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Input, Textarea } from "../ui/field.tsx";

interface DialogProps {
  workstream: Workstream;
  onClose: () => void;
}

/** Without a workstream, it adds one. */
export function WorkstreamDialog({
  workstream,
  onClose,
}: Partial<DialogProps> & { onClose: () => void }) {
  const intent = useIntent();
  const { title = "", summary = "", version = 0 } = workstream ?? {};
  const { text, conflict, form } = useDraft({
    current: { title, summary },
    version,
    send: (change, all) =>
      workstream
        ? api.patch("/workstreams/{id}", { id: workstream.id, body: change })
        : api.post("/intents/{id}/workstreams", { id: intent.id, body: all }),
    onDone: onClose,
  });
  return (
    <FormDialog
      title={workstream ? "Edit workstream" : "Add a workstream"}
      onClose={onClose}
      {...form}
    >
      <Input required {...text("title")} />
      <Textarea {...text("summary")} />
      {conflict}
    </FormDialog>
  );
}

export function NewPackageDialog({ workstream, onClose }: DialogProps) {
  const { params } = useStudio();
  const navigate = useNavigate();
  const add = useAction(
    (input: PackageInput) =>
      api.post("/workstreams/{id}/packages", { id: workstream.id, body: input }),
    ({ id }) =>
      navigate({
        to: "/studios/$studioId/packages/$packageId",
        params: { ...params, packageId: id },
      }),
  );
  return (
    <FormDialog
      title="Add a package"
      description="Its criteria, items and approach are written on its own page."
      submit="Add"
      status={add}
      onClose={onClose}
      onSubmit={(entered) => add.mutate({ title: entered("title"), scope: entered("scope") })}
    >
      <Input required name="title" label="Title" />
      <Textarea name="scope" label="Scope" />
    </FormDialog>
  );
}

export function RemoveDialog(props: {
  name: string;
  description: string;
  remove: () => Promise<unknown>;
  onClose: () => void;
}) {
  const remove = useAction(props.remove, props.onClose);
  return (
    <FormDialog
      danger
      title={`Remove ${props.name}?`}
      description={props.description}
      submit="Remove"
      status={remove}
      onSubmit={() => remove.mutate()}
      onClose={props.onClose}
    />
  );
}
