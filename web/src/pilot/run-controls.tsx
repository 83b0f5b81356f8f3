import { CircleStop, Play } from "lucide-react";
import { useState } from "react";
import type { ListedRun, ResumeInput } from "#api";
import { api } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, FormDialog } from "../ui/dialog.tsx";
import { counted } from "../ui/phrases.ts";
import { Failure } from "../ui/states.tsx";
import { LimitInput } from "./launch-dialog.tsx";

/** Needs no confirmation, since Resume undoes it. */
export function StopButton({ run }: { run: ListedRun }) {
  const stop = useAction(() => api.post("/runs/{id}/stop", { id: run.id }));
  return (
    <>
      <Button icon={CircleStop} busy={stop.isPending} onClick={() => stop.mutate()}>
        Stop
      </Button>
      {stop.error && (
        <Dialog title="The run was not stopped" onClose={stop.reset}>
          <Failure error={stop.error} onRetry={() => stop.mutate()} />
        </Dialog>
      )}
    </>
  );
}

/** Resumes at once, unless the run needs a higher limit first. */
export function ResumeButton({ run, small }: { run: ListedRun; small?: boolean }) {
  const { requests, request_limit } = run.usage;
  const isSpent = run.problem?.code === "request_limit" || requests >= request_limit;
  const [isAsking, setAsking] = useState(false);
  const resume = useAction(
    (input: ResumeInput) => api.post("/runs/{id}/resume", { id: run.id, body: input }),
    () => setAsking(false),
  );
  return (
    <>
      <Button
        variant={small ? "plain" : "primary"}
        size={small ? "small" : "normal"}
        icon={Play}
        busy={resume.isPending}
        className="relative"
        onClick={() =>
          isSpent ? setAsking(true) : resume.mutate({}, { onError: () => setAsking(true) })
        }
      >
        Resume
      </Button>
      {isAsking && (
        <FormDialog
          title="Resume the run"
          description={`It has used ${counted(requests, "request")} of ${request_limit}, and goes on from where it stands.`}
          submit="Resume"
          status={resume}
          onSubmit={(entered) => resume.mutate({ request_limit: Number(entered("limit")) })}
          onClose={() => setAsking(false)}
        >
          <LimitInput
            min={requests + 1}
            suggested={isSpent ? Math.max(request_limit * 2, requests + 20) : request_limit}
          />
        </FormDialog>
      )}
    </>
  );
}
