import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { History, ListOrdered, Navigation, Play, Plus } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { AutoPilot } from "#api";
import { api } from "../api/client.ts";
import { isUnderWay, queryClient, useAction, useResource } from "../api/queries.ts";
import { useIntent } from "../intents/intent.ts";
import { NoModelNotice } from "../settings/notices.tsx";
import { useStudio } from "../shell/studio.ts";
import { Button, buttonClass, Spinner } from "../ui/button.tsx";
import { Card, Section, TAB } from "../ui/layout.tsx";
import { Notice } from "../ui/notice.tsx";
import { Empty, Failure, Loaded } from "../ui/states.tsx";
import { useAutoPilot, useLoop } from "./auto-pilot.ts";
import { LaunchDialog } from "./launch-dialog.tsx";
import { RunList } from "./run-list.tsx";
import { RunPanel } from "./run-panel.tsx";

const HERE = "/studios/$studioId/intents/$intentId/auto-pilot";

/** An intent's latest run, or an earlier one that the address names, and a button to start another. */
export function PilotTab() {
  return (
    <Loaded query={useAutoPilot()} what="Auto Pilot">
      {(pilot) => <Tab pilot={pilot} />}
    </Loaded>
  );
}

function Tab({ pilot }: { pilot: AutoPilot }) {
  const { run, model, refusal, queue_place } = pilot;
  const navigate = useNavigate({ from: HERE });
  const shownId = useSearch({ from: HERE }).run ?? run?.id;
  const runs = useResource("/intents/{id}/runs", { id: useIntent().id }).data?.items ?? [];
  const others = runs.filter(({ id }) => id !== shownId);
  const [isLaunching, setLaunching] = useState(false);
  const launch = refusal === null && (
    <Button
      variant={run ? "plain" : "primary"}
      icon={run ? Plus : Play}
      onClick={() => setLaunching(true)}
    >
      {run ? "New run" : "Start Auto Pilot"}
    </Button>
  );

  return (
    <>
      {!model && <NoModelNotice>Auto Pilot needs one.</NoModelNotice>}
      {model && refusal && !isUnderWay(run) && (
        <Notice tone="warn" title={refusal.message}>
          {refusal.hint}
        </Notice>
      )}
      {queue_place !== null && <Queued place={queue_place} />}
      {shownId === undefined ? (
        <Card>
          <Empty icon={Navigation} title="Let Auto Pilot take it from here" action={launch}>
            One run checks the codebase, writes the brief, plans the work and checks that plan. You
            set its limit, and can stop it at any time.
          </Empty>
        </Card>
      ) : shownId === run?.id ? (
        <RunPanel key={run.id} run={run} another={launch} />
      ) : (
        <EarlierRun id={shownId} />
      )}
      {others.length > 0 && (
        <Section title="Other runs">
          <RunList runs={others} />
        </Section>
      )}
      {isLaunching && (
        <LaunchDialog
          pilot={pilot}
          onClose={() => setLaunching(false)}
          onLaunched={() => navigate({ search: {}, resetScroll: false })}
        />
      )}
    </>
  );
}

function EarlierRun({ id }: { id: string }) {
  return (
    <Loaded query={useResource("/runs/{id}", { id })} what="the run">
      {(run) => (
        <>
          <Notice
            icon={History}
            title="This is an earlier run"
            action={
              <Link from={HERE} to="." search={{}} className={buttonClass({ size: "small" })}>
                Show the latest
              </Link>
            }
          />
          <RunPanel run={run} />
        </>
      )}
    </Loaded>
  );
}

function Queued({ place }: { place: number }) {
  const { params } = useStudio();
  const { id } = useIntent();
  const remove = useAction(() => api.delete("/intents/{id}/queue", { id }));
  const loop = useLoop().data;
  const placeNow = loop?.queue.findIndex(({ intent }) => intent.id === id);
  useEffect(() => {
    if (placeNow !== undefined && placeNow + 1 !== place) void queryClient.invalidateQueries();
  }, [placeNow, place]);

  return (
    <div className="space-y-3">
      <Notice
        icon={ListOrdered}
        title={place === 1 ? "Next in the queue" : `Number ${place} in the queue`}
        action={
          <Button size="small" busy={remove.isPending} onClick={() => remove.mutate()}>
            Take it out
          </Button>
        }
      >
        <Link to="/studios/$studioId/loop" params={params} className="link">
          The Autonomous loop
        </Link>{" "}
        starts a run when its turn comes. {loop?.summary}
      </Notice>
      <Failure error={remove.error} />
    </div>
  );
}

/** Always in view on an intent's page, so it also refreshes the other tabs as a run writes to them. */
export function PilotTabLink() {
  const params = { ...useStudio().params, intentId: useIntent().id };
  const { data } = useAutoPilot();
  const run = data?.run;
  const progress = data && [run?.status, run?.check_id, run?.stages.map((s) => s.status)].join();
  const seen = useRef(progress);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== progress)
      void queryClient.invalidateQueries();
    seen.current = progress;
  }, [progress]);

  return (
    <Link
      to="/studios/$studioId/intents/$intentId/auto-pilot"
      params={params}
      resetScroll={false}
      className={TAB}
    >
      Auto Pilot {isUnderWay(run) && <Spinner className="size-3.5 text-accent" />}
    </Link>
  );
}
