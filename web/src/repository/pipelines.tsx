import { FileLink } from "../code/file-link.tsx";
import { Badge } from "../ui/badge.tsx";
import { formatNumber, labelOf } from "../ui/phrases.ts";
import { Facts, Pairs } from "./facts.tsx";
import type { Report } from "./report.ts";

export function Pipelines({ scan: { pipelines, commands }, review, urlOf }: Report) {
  return (
    <>
      <Facts
        title="Pipelines"
        by="measured"
        urlOf={urlOf}
        none="No CI or deployment file was found."
        cut={pipelines?.cut}
        facts={pipelines?.items.map(({ source, kind, system, name, triggers, jobs }) => ({
          source,
          head: name ? `${system}: ${name}` : system,
          mark: <Badge>{kind === "ci" ? "CI" : "Deployment"}</Badge>,
          body: triggers.length > 0 ? `Runs on ${triggers.join(", ")}` : undefined,
          detail: <Listed pairs={jobs.items.map((job) => [job.name, job.does])} cut={jobs.cut} />,
        }))}
      />
      <Facts
        title="What they are for"
        by="model"
        urlOf={urlOf}
        facts={review?.pipelines?.map((fact) => ({ ...fact, head: fact.name, body: fact.purpose }))}
      />
      <Facts
        title="Commands to know"
        by="model"
        urlOf={urlOf}
        facts={Object.entries(review?.commands ?? {}).map(([job, fact]) => ({
          ...fact,
          head: <code className="text-xs">{fact.value}</code>,
          mark: <Badge>{labelOf(job)}</Badge>,
        }))}
      />
      <Facts
        title="Declared commands"
        by="measured"
        urlOf={urlOf}
        cut={commands?.cut}
        facts={commands?.items.map(({ source, commands: { items, cut } }) => ({
          head: <FileLink path={source} url={urlOf(source)} />,
          detail: <Listed pairs={items.map(({ run, does }) => [run, does])} cut={cut} />,
        }))}
      />
    </>
  );
}

function Listed({ pairs, cut }: { pairs: [string, string][]; cut: number }) {
  return <Pairs isCode pairs={cut > 0 ? [...pairs, ["…", `${formatNumber(cut)} more`]] : pairs} />;
}
