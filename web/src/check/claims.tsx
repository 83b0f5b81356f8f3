import { clsx } from "clsx";
import { TriangleAlert, Undo2, X } from "lucide-react";
import type { CheckResult } from "#api";
import { api } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import { Citations } from "../code/citations.tsx";
import { Badge, Opinion } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Section } from "../ui/layout.tsx";
import { Prose } from "../ui/prose.tsx";
import { Failure } from "../ui/states.tsx";
import { usePlanAnyway } from "../work/plan-anyway.tsx";
import type { FinishedCheck } from "./finished.ts";

/** A rejected claim keeps its place, struck out, so that it can be put back. */
export function Claims({ check, result }: FinishedCheck) {
  const claims = [...result.exists, ...result.rejected].toSorted((a, b) => a.number - b.number);
  if (claims.length === 0) return null;
  return (
    <Section level={3} title="What exists" mark={<Opinion />}>
      <ol className="space-y-4">
        {claims.map((claim) => (
          <Claim
            key={claim.number}
            check={check}
            claim={claim}
            isRejected={result.rejected.includes(claim)}
          />
        ))}
      </ol>
    </Section>
  );
}

interface ClaimProps {
  check: FinishedCheck["check"];
  claim: CheckResult["exists"][number];
  isRejected: boolean;
}

function Claim({ check, claim: { number, claim, citations }, isRejected }: ClaimProps) {
  const judge = useAction(() =>
    api.put("/checks/{id}/claims/{number}", {
      id: check.id,
      number: String(number),
      body: { rejected: !isRejected },
    }),
  );
  const anyway = usePlanAnyway(claim, { compact: true });
  return (
    <li className="space-y-1.5">
      <div className="flex items-start gap-2">
        <span className="w-4 shrink-0 text-faint tabular-nums">{number}.</span>
        <p className="min-w-0 flex-1">
          <span className={clsx("mr-2", isRejected && "text-faint line-through")}>
            <Prose>{claim}</Prose>
          </span>
          {isRejected && <Badge>Rejected: no planner sees it</Badge>}
          {!isRejected && anyway.isPlanned && <Badge tone="accent">Planned after all</Badge>}
        </p>
        {!isRejected && anyway.button}
        <Button
          variant="quiet"
          size="small"
          className="-my-1"
          icon={isRejected ? Undo2 : X}
          aria-label={`${isRejected ? "Restore" : "Reject"} claim ${number}`}
          title={isRejected ? undefined : "If this is wrong, reject it, and no planner sees it."}
          busy={judge.isPending}
          onClick={() => judge.mutate()}
        >
          <span className="max-sm:hidden">{isRejected ? "Restore" : "Reject"}</span>
        </Button>
      </div>
      <Failure error={judge.error ?? anyway.error} />
      {!isRejected && (
        <div className="sm:pl-6">
          <Citations citations={citations} check={check} openFirst={number === 1} />
        </div>
      )}
    </li>
  );
}

export function Unverified({ result: { unverified } }: { result: CheckResult }) {
  if (unverified.length === 0) return null;
  return (
    <Section
      level={3}
      title="Unverified claims"
      description="The model said these, but the code did not bear them out. Do not plan on them."
      className="bg-warn-wash/50"
    >
      <ul className="space-y-2">
        {unverified.map(({ claim, reason }, index) => (
          <li key={index} className="flex gap-2">
            <TriangleAlert className="mt-0.5 text-warn" />
            <div className="min-w-0">
              <Prose>{claim}</Prose>
              <p className="text-xs text-soft">
                <Prose>{reason}</Prose>
              </p>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
