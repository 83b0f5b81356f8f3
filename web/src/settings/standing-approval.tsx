import { ShieldCheck, ShieldOff } from "lucide-react";
import { useState } from "react";
import type { StandingApproval } from "#api";
import { api } from "../api/client.ts";
import { useAction, useResource } from "../api/queries.ts";
import { useStudio } from "../shell/studio.ts";
import { Button } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Row, Rows, Section } from "../ui/layout.tsx";
import { Notice } from "../ui/notice.tsx";
import { Bullets } from "../ui/prose.tsx";
import { Failure, Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";

const TERMS = [
  "Any member can start a Fully Autonomous run, or queue an intent for the Autonomous loop.",
  "Such a run approves the packages that pass Review and Readiness, and dispatches them to the coding agent. Where a connection allows writing, that ends in a draft pull request.",
  "A package that the planning check questions always waits for a person. Nothing is ever merged.",
  "An owner can withdraw the approval at any moment, even from runs that are under way.",
];

export function useStandingApproval() {
  return useResource("/studios/{id}/standing-approval", { id: useStudio().studio.id });
}

export function StandingApprovalSettings() {
  return (
    <Loaded query={useStandingApproval()} what="the standing approval">
      {(approval) => (
        <>
          <CurrentApproval approval={approval} />
          {approval.history.length > 0 && <History history={approval.history} />}
        </>
      )}
    </Loaded>
  );
}

function CurrentApproval({ approval: { in_force } }: { approval: StandingApproval }) {
  const { studio, isOwner } = useStudio();
  const [isAsking, setAsking] = useState(false);
  const give = useAction(
    () => api.put("/studios/{id}/standing-approval", { id: studio.id }),
    () => setAsking(false),
  );
  const withdraw = useAction(() =>
    api.delete("/studios/{id}/standing-approval", { id: studio.id }),
  );
  const control = in_force ? (
    <Button variant="danger" busy={withdraw.isPending} onClick={() => withdraw.mutate()}>
      Withdraw
    </Button>
  ) : (
    <Button variant="primary" onClick={() => setAsking(true)}>
      Give approval
    </Button>
  );

  return (
    <Section
      title="Standing approval"
      description={`Whether Auto Pilot may approve and dispatch work by itself.${isOwner ? "" : " Only an owner can change this."}`}
    >
      <div className="space-y-3">
        <Failure error={withdraw.error} />
        <Notice
          tone={in_force ? "good" : "neutral"}
          icon={in_force ? ShieldCheck : ShieldOff}
          title={in_force ? "It is in force" : "None is in force"}
          action={isOwner && control}
        >
          {in_force ? "Runs can be Fully Autonomous." : "Only a person can approve a package."}
        </Notice>
        <div className="max-w-2xl text-soft">
          <p className="mb-1 font-medium text-ink">While it is in force</p>
          <Bullets items={TERMS} />
        </div>
      </div>
      {isAsking && (
        <FormDialog
          title="Give standing approval?"
          description="It is recorded in your name."
          submit="Give approval"
          status={give}
          onSubmit={() => give.mutate()}
          onClose={() => setAsking(false)}
        >
          <Bullets items={TERMS} />
        </FormDialog>
      )}
    </Section>
  );
}

function History({ history }: Pick<StandingApproval, "history">) {
  return (
    <Section title="Record">
      <Rows>
        {history.map(({ given_by, given_at, withdrawn_by, withdrawn_at }) => (
          <Row key={given_at} className="justify-between">
            <span>
              Given by {given_by.name} <Time at={given_at} />
            </span>
            <span className="text-faint">
              {withdrawn_at ? (
                <>
                  Withdrawn{withdrawn_by && ` by ${withdrawn_by.name}`} <Time at={withdrawn_at} />
                </>
              ) : (
                "In force"
              )}
            </span>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
