import { type ReactNode, useState } from "react";
import { FileLink } from "../code/file-link.tsx";
import { Measured, Opinion } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Rows, Section } from "../ui/layout.tsx";
import { formatNumber } from "../ui/phrases.ts";
import { Prose } from "../ui/prose.tsx";

export interface Fact {
  head?: ReactNode;
  mark?: ReactNode;
  body?: string;
  detail?: ReactNode;
  /** The file that states it, or the one from which it was inferred. */
  source?: string;
  inferred_from?: string;
}

interface FactsProps {
  title: string;
  /** Whether code measured them or a model said them. Anything else inside the list carries its own mark. */
  by: "measured" | "model";
  description?: string;
  /** Said when there are none. Without it, an empty list is left out. */
  none?: string;
  facts: Fact[] | undefined;
  /** How many more the scan found than it lists. */
  cut?: number;
  urlOf: (path: string) => string | undefined;
}

const SHOWN_AT_FIRST = 8;

export function Facts({ title, by, description, none, facts = [], cut = 0, urlOf }: FactsProps) {
  const [showsAll, setShowsAll] = useState(false);
  if (facts.length === 0 && !none) return null;
  const shown =
    showsAll || facts.length <= SHOWN_AT_FIRST + 2 ? facts : facts.slice(0, SHOWN_AT_FIRST);

  return (
    <Section
      title={title}
      mark={by === "model" ? <Opinion /> : <Measured />}
      description={facts.length > 0 ? description : none}
    >
      {shown.length > 0 && (
        <Rows>
          {shown.map(({ head, mark, body, detail, source, inferred_from }, index) => {
            const file = source ?? inferred_from;
            return (
              <li key={index} className="space-y-1 px-3.5 py-2.5">
                <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
                  {head ? (
                    <span className="min-w-0 font-medium">{head}</span>
                  ) : (
                    <span className="w-full">
                      <Prose>{body ?? ""}</Prose>
                    </span>
                  )}
                  {mark}
                  {file && (
                    <span className={`min-w-0 text-xs text-faint ${head ? "sm:ml-auto" : ""}`}>
                      {!source && "inferred from "}
                      <FileLink path={file} url={urlOf(file)} />
                    </span>
                  )}
                </div>
                {head && body && (
                  <p className="text-soft">
                    <Prose>{body}</Prose>
                  </p>
                )}
                {detail}
              </li>
            );
          })}
        </Rows>
      )}
      {shown.length < facts.length ? (
        <Button variant="quiet" size="small" className="mt-2" onClick={() => setShowsAll(true)}>
          Show {formatNumber(facts.length - shown.length)} more
        </Button>
      ) : (
        cut > 0 && (
          <p className="mt-2 text-xs text-faint">{formatNumber(cut)} more are not listed.</p>
        )
      )}
    </Section>
  );
}

export function FileLinks({ paths, urlOf }: { paths: string[]; urlOf: FactsProps["urlOf"] }) {
  return (
    <p className="flex flex-wrap gap-x-4 text-soft empty:hidden">
      {paths.map((path) => (
        <FileLink key={path} path={path} url={urlOf(path)} />
      ))}
    </p>
  );
}

/** Names down the left, and what each stands for beside it. */
export function Pairs({
  pairs,
  isCode,
}: {
  pairs: [name: string, text?: string][];
  isCode?: boolean;
}) {
  return (
    <dl
      className={`grid grid-cols-[fit-content(45%)_minmax(0,1fr)] gap-x-4 gap-y-0.5 empty:hidden ${isCode ? "font-mono text-xs" : ""}`}
    >
      {pairs.map(([name, text], index) =>
        text === undefined ? null : (
          <div key={index} className="contents">
            <dt className={isCode ? "" : "text-faint"}>{name}</dt>
            <dd className={isCode ? "text-faint" : "text-soft"}>
              {isCode ? text : <Prose>{text}</Prose>}
            </dd>
          </div>
        ),
      )}
    </dl>
  );
}

export const NEEDS_REVIEW = "Only a model’s review can say. Start one at the top of this page.";
