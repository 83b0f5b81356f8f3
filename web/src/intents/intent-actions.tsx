import { useNavigate } from "@tanstack/react-router";
import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Intent, IntentChange } from "#api";
import { api } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import { useStudio } from "../shell/studio.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { IntentFields, intentOf } from "./intent-fields.tsx";

export function IntentActions({ intent }: { intent: Intent }) {
  const { isOwner } = useStudio();
  const [open, setOpen] = useState<"edit" | "delete">();
  const close = () => setOpen(undefined);
  return (
    <>
      <Button size="small" icon={Pencil} onClick={() => setOpen("edit")}>
        Edit
      </Button>
      {isOwner && (
        <IconButton icon={Trash2} label="Delete intent" onClick={() => setOpen("delete")} />
      )}
      {open === "edit" && <EditDialog intent={intent} onClose={close} />}
      {open === "delete" && <DeleteDialog intent={intent} onClose={close} />}
    </>
  );
}

interface DialogProps {
  intent: Intent;
  onClose: () => void;
}

/** If someone saves first, their text is shown beside what was typed, and only then can it be replaced. */
function EditDialog({ intent, onClose }: DialogProps) {
  const [started] = useState(intent);
  const [wasRefused, setRefused] = useState(false);
  const save = useAction(
    (change: IntentChange) => api.patch("/intents/{id}", { id: intent.id, body: change }),
    onClose,
  );
  const hasConflict = wasRefused && intent.version !== started.version;

  return (
    <FormDialog
      large
      title="Edit intent"
      description="A change puts the intent’s check out of date."
      submit={hasConflict ? "Replace with mine" : "Save"}
      status={{ isPending: save.isPending, error: hasConflict ? null : save.error }}
      onClose={onClose}
      onSubmit={(entered) =>
        save.mutate(
          { ...intentOf(entered), version: (hasConflict ? intent : started).version },
          { onError: () => setRefused(true) },
        )
      }
    >
      <IntentFields intent={started} />
      {hasConflict && (
        <Notice tone="warn" title="Someone saved this while you were editing. It now reads:">
          <p className="mt-1 text-ink">
            {intent.title} ({intent.kind})
          </p>
          <p className="whitespace-pre-wrap">{intent.description}</p>
        </Notice>
      )}
    </FormDialog>
  );
}

function DeleteDialog({ intent, onClose }: DialogProps) {
  const { params } = useStudio();
  const navigate = useNavigate();
  const remove = useAction(async () => {
    await api.delete("/intents/{id}", { id: intent.id });
    await navigate({ to: "/studios/$studioId", params, replace: true });
  });
  return (
    <FormDialog
      danger
      title="Delete this intent?"
      description={`“${intent.title}” goes for good, with its checks, its brief and its work.`}
      submit="Delete"
      status={remove}
      onSubmit={() => remove.mutate()}
      onClose={onClose}
    />
  );
}
