import type { CheckResult } from "#api";
import { Citations, sourceOf } from "../code/citations.tsx";
import { FileLink } from "../code/file-link.tsx";
import { TracePicture } from "../trace/picture.tsx";
import { Measured, Opinion } from "../ui/badge.tsx";
import { Section } from "../ui/layout.tsx";
import { labelOf } from "../ui/phrases.ts";
import { Bullets, Code, Prose } from "../ui/prose.tsx";
import type { FinishedCheck } from "./finished.ts";

export function Feature({ check, result }: FinishedCheck) {
  const { picture, weak_match } = check;
  if (!picture || picture.layers.length === 0) return null;
  const match = weak_match ? "Closest match" : "Best match";
  return (
    <Section
      level={3}
      title={`${result.read_by === "search" ? match : "What it cites"}, layer by layer`}
      mark={<Measured />}
      description={
        <>
          <Code>{picture.subject}</Code> has {picture.headline}. Open a layer to see its lines.
        </>
      }
    >
      <TracePicture picture={picture} source={sourceOf(check)} />
    </Section>
  );
}

export function Missing({ result: { missing } }: { result: CheckResult }) {
  if (missing.length === 0) return null;
  return (
    <Section level={3} title="What is missing" mark={<Opinion />}>
      <Bullets items={missing} />
    </Section>
  );
}

const ACTION_COLOURS = { change: "text-warn", create: "text-good", delete: "text-bad" };

export function SmallestChange({ check, result: { smallest_change, touches } }: FinishedCheck) {
  if (!smallest_change && touches.length === 0) return null;
  return (
    <Section level={3} title="Smallest change" mark={<Opinion />}>
      <p className="whitespace-pre-wrap">
        <Prose>{smallest_change}</Prose>
      </p>
      <ul className="mt-2 space-y-1 empty:hidden">
        {touches.map(({ path, action, problem }, index) => (
          <li key={index} className="flex items-baseline gap-x-2">
            <span className={`w-12 shrink-0 text-xs font-medium ${ACTION_COLOURS[action]}`}>
              {labelOf(action)}
            </span>
            <span className="min-w-0">
              <FileLink path={path} url={check.links[path]} />{" "}
              {problem && <span className="text-xs font-medium text-bad">({problem})</span>}
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Leads({ check, result: { leads, read_by } }: FinishedCheck) {
  if (read_by === "search") {
    return (
      <Section
        level={3}
        title="Best passages"
        mark={<Measured />}
        description={
          leads.length > 0
            ? "These match the intent’s words, which does not show that they do what it asks."
            : "Nothing matches the intent’s words. Add the names that the code would use, and check again."
        }
      >
        <Citations citations={leads} check={check} openFirst={!check.picture} />
      </Section>
    );
  }
  if (leads.length === 0) return null;
  return (
    <Section
      level={3}
      title="Leads that were not read"
      mark={<Measured />}
      description="A search found these afterwards. They may hold what the model called missing."
    >
      {[...new Set(leads.map(({ about }) => about))].map((about) => (
        <div key={about ?? ""} className="mt-2 space-y-1">
          {about && (
            <p className="text-xs text-faint">
              Against “<Prose>{about}</Prose>”
            </p>
          )}
          <Citations citations={leads.filter((lead) => lead.about === about)} check={check} />
        </div>
      ))}
    </Section>
  );
}

export function Doubts({ result: { unknown } }: { result: CheckResult }) {
  if (unknown.length === 0) return null;
  return (
    <Section level={3} title="Open doubts" mark={<Opinion />}>
      <Bullets items={unknown} />
    </Section>
  );
}
