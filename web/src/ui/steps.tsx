import { Check, Info } from "lucide-react";
import type { Job } from "#api";
import { Spinner } from "./button.tsx";
import { Notice } from "./notice.tsx";
import { elapsed } from "./phrases.ts";
import { Prose } from "./prose.tsx";
import { useNow } from "./time.tsx";

type Watched = Pick<Job, "status" | "steps" | "error" | "created_at">;

/** A job that is under way: what it has done, and what it is doing. */
export function LiveSteps({ title, job }: { title: string; job: Watched }) {
  const seconds = Math.max(0, Math.round((useNow(1000) - Date.parse(job.created_at)) / 1000));
  const steps =
    job.steps.length > 0
      ? withOneCount(job.steps)
      : [{ kind: "step", message: "Waiting to start" }];
  const current = steps.findLastIndex(({ kind }) => kind === "step");

  return (
    <div className="rounded-lg border bg-sunken px-3.5 py-3">
      <p className="flex justify-between gap-3 font-medium">
        {title}
        <span className="font-normal text-faint tabular-nums">{elapsed(seconds)}</span>
      </p>
      <div role="log" aria-label={title} className="mt-2 space-y-1.5">
        {steps.map(({ kind, message }, index) => (
          <p key={index} className="flex gap-2 [&>svg]:mt-0.5">
            {kind === "notice" ? (
              <Info className="text-faint" />
            ) : index === current ? (
              <Spinner className="text-accent" />
            ) : (
              <Check className="text-good" />
            )}
            <span className={index === current ? "min-w-0" : "min-w-0 text-soft"}>
              <Prose>{message}</Prose>
            </span>
          </p>
        ))}
      </div>
      <p className="mt-2.5 text-xs text-faint">You can leave this page. The work goes on.</p>
    </div>
  );
}

const COUNTING = /^Indexing \S+ of /;

/** Indexing reports again and again. It gets one line, which loses its count once it is over. */
function withOneCount(steps: Job["steps"]) {
  return steps.flatMap((step, at) => {
    const next = steps[at + 1];
    if (!next || !COUNTING.test(step.message)) return [step];
    return COUNTING.test(next.message)
      ? []
      : [{ ...step, message: step.message.replace(COUNTING, "Indexing ") }];
  });
}

interface JobFailureProps {
  /** Such as "The check". */
  what: string;
  job: Pick<Job, "status" | "error">;
  /** What is still there. */
  kept?: string;
}

/** Why a job failed or was stopped. Renders nothing otherwise. */
export function JobFailure({ what, job: { status, error }, kept }: JobFailureProps) {
  if (status !== "failed" && status !== "cancelled") return null;
  return (
    <Notice
      tone={status === "failed" ? "bad" : "neutral"}
      title={`${what} ${status === "failed" ? "failed" : "was stopped"}`}
    >
      <Prose>{[error?.message, error?.hint, kept].filter(Boolean).join(" ")}</Prose>
    </Notice>
  );
}
