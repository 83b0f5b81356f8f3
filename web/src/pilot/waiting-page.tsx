import { Link } from "@tanstack/react-router";
import { Inbox } from "lucide-react";
import type { Waiting } from "#api";
import { useStudio } from "../shell/studio.ts";
import { Page, Rows, Section } from "../ui/layout.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useWaiting } from "./auto-pilot.ts";
import { PackageRow } from "./package-row.tsx";
import { RunList } from "./run-list.tsx";

export function WaitingPage() {
  return (
    <Page title="Waiting for a person">
      <Loaded query={useWaiting()} what="what waits">
        {({ runs, packages }) => (
          <div className="space-y-8">
            {runs.length + packages.length === 0 && (
              <Empty icon={Inbox} title="Nothing waits for a person">
                Packages that need a decision come here, and so do runs that fail or reach their
                limit.
              </Empty>
            )}
            {runs.length > 0 && (
              <Section title="Runs" description="Each can go on from where it stands.">
                <RunList byIntent runs={runs} canResume />
              </Section>
            )}
            {packages.length > 0 && (
              <Section title="Packages" description="Oldest first. Open one to decide.">
                <div className="space-y-5">
                  {[...new Set(packages.map(({ intent }) => intent.id))].map((id) => (
                    <OfIntent
                      key={id}
                      packages={packages.filter(({ intent }) => intent.id === id)}
                    />
                  ))}
                </div>
              </Section>
            )}
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function OfIntent({ packages }: { packages: Waiting["packages"] }) {
  const { params } = useStudio();
  const { intent } = packages[0]!;
  return (
    <div>
      <h3 className="mb-1.5 font-medium text-soft">
        <Link
          to="/studios/$studioId/intents/$intentId/work"
          params={{ ...params, intentId: intent.id }}
          className="hover:text-ink hover:underline"
        >
          {intent.title}
        </Link>
      </h3>
      <Rows>
        {packages.map((workPackage) => (
          <PackageRow key={workPackage.id} workPackage={workPackage} />
        ))}
      </Rows>
    </div>
  );
}
