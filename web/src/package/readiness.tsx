import { CircleCheck, CircleHelp, CircleX, ClipboardCheck } from "lucide-react";
import type { Package, PackageReview, Work } from "#api";
import { api } from "../api/client.ts";
import { isUnderWay, useAction } from "../api/queries.ts";
import { NoModelNotice } from "../settings/notices.tsx";
import { Badge, Opinion } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Rows, Section } from "../ui/layout.tsx";
import { Notice } from "../ui/notice.tsx";
import { Bullets, Prose } from "../ui/prose.tsx";
import { Failure } from "../ui/states.tsx";
import { JobFailure, LiveSteps } from "../ui/steps.tsx";
import { Time } from "../ui/time.tsx";

const VERDICTS = {
  sound: { label: "Sound", tone: "good", icon: CircleCheck },
  needs_work: { label: "Needs work", tone: "bad", icon: CircleX },
  met: { label: "Met", tone: "good", icon: CircleCheck },
  not_met: { label: "Not met", tone: "bad", icon: CircleX },
  cant_tell: { label: "Can’t tell", tone: "warn", icon: CircleHelp },
} as const;

export function Readiness({ workPackage, work }: { workPackage: Package; work: Work }) {
  const { id, review, review_job: job } = workPackage;
  const start = useAction(() => api.post("/packages/{id}/reviews", { id }));
  const hasModel = work.planners.model !== null;
  return (
    <Section
      title="Review and Readiness"
      mark={
        review && (
          <>
            <Badge tone={review.out_of_date ? "neutral" : review.passed ? "good" : "warn"}>
              {review.passed ? "Ready" : "Not ready"}
            </Badge>
            <Opinion />
          </>
        )
      }
      description={
        !review &&
        "One reviewer judges the scope, and another each entry of the Definition of Ready. Neither sees the approach."
      }
      actions={
        hasModel && (
          <Button
            size="small"
            icon={ClipboardCheck}
            busy={start.isPending || isUnderWay(job)}
            onClick={() => start.mutate()}
          >
            {review ? "Review again" : "Ask the reviewers"}
          </Button>
        )
      }
    >
      <div className="space-y-3">
        <Failure error={start.error} />
        {!hasModel && (
          <NoModelNotice>The reviewers need one. A person can approve without them.</NoModelNotice>
        )}
        {job && isUnderWay(job) && <LiveSteps title="Reviewing" job={job} />}
        {job && <JobFailure what="The review" job={job} />}
        {review && <Verdicts review={review} />}
      </div>
    </Section>
  );
}

function Verdicts({ review }: { review: PackageReview }) {
  const { scope, ready, out_of_date, model, by, created_at } = review;
  const rows = [
    { entry: "The scope", ...scope },
    ...ready.map((each) => ({ ...each, changes: [] })),
  ];
  return (
    <>
      {out_of_date && (
        <Notice tone="warn" title="This review is out of date">
          The package, its brief or the Definitions have changed since.
        </Notice>
      )}
      <Rows>
        {rows.map(({ entry, verdict, reason, changes }, index) => {
          const { label, ...look } = VERDICTS[verdict];
          return (
            <li key={index} className="space-y-0.5 px-3.5 py-2.5">
              <p className="flex items-start justify-between gap-3 font-medium">
                <span className="min-w-0">
                  <Prose>{entry}</Prose>
                </span>
                <Badge {...look}>{label}</Badge>
              </p>
              <p className="text-soft">
                <Prose>{reason}</Prose>
              </p>
              {changes.length > 0 && <Bullets items={changes} />}
            </li>
          );
        })}
      </Rows>
      <p className="text-xs text-faint">
        Judged by {model} for {by.name} <Time at={created_at} />
      </p>
    </>
  );
}
