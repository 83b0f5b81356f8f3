import { Badge } from "../ui/badge.tsx";
import { labelOf } from "../ui/phrases.ts";
import { Facts, FileLinks, NEEDS_REVIEW } from "./facts.tsx";
import type { Report } from "./report.ts";

const STATUS_TONES = {
  complete: "good",
  partial: "warn",
  stub: "neutral",
  scaffolded_only: "neutral",
} as const;

const DROPPED_BECAUSE = {
  no_file: "Names no file",
  missing_file: "Its file does not exist",
  never_read: "Its file is never read",
  only_planned: "Only planned",
  not_borne_out: "Not borne out by its file",
  not_a_candidate: "Not measured as load-bearing",
  incomplete: "Incomplete",
  filler: "Says nothing",
  repeated: "Repeated",
  in_the_drift: "Already measured as drift",
  in_the_plan: "Planned, so not drift",
};

export function Built({ review, urlOf }: Report) {
  return (
    <>
      <Facts
        title="What is built"
        by="model"
        urlOf={urlOf}
        description="Each capability, with the files that hold it. Those files were checked to exist."
        none={review ? "The review names no capability. Modify can add one." : NEEDS_REVIEW}
        facts={review?.implemented?.map(({ name, status, description, paths }) => ({
          head: name,
          mark: <Badge tone={STATUS_TONES[status]}>{labelOf(status)}</Badge>,
          body: description,
          detail: <FileLinks paths={paths} urlOf={urlOf} />,
        }))}
      />
      <Facts
        title="What it offers to other programs"
        by="model"
        urlOf={urlOf}
        facts={review?.api_surface?.map((fact) => ({
          ...fact,
          head: fact.name,
          mark: <Badge>{fact.kind}</Badge>,
          body: fact.purpose,
        }))}
      />
      <Facts
        title="Left out of the review"
        by="measured"
        urlOf={urlOf}
        description="The model said these too, but they did not pass the checks against the code."
        facts={review?.provenance?.dropped.map(({ block, subject, reason }) => ({
          head: subject || labelOf(block),
          mark: <Badge tone="warn">{DROPPED_BECAUSE[reason]}</Badge>,
        }))}
      />
    </>
  );
}
