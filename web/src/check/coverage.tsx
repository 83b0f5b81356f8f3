import { FileLink } from "../code/file-link.tsx";
import { Disclosure } from "../ui/layout.tsx";
import { counted, formatNumber } from "../ui/phrases.ts";
import { Code, Path } from "../ui/prose.tsx";
import type { FinishedCheck } from "./finished.ts";

type Unsearched = NonNullable<FinishedCheck["result"]["unsearched"]>[number];

const READERS = { model: "a model", agent: "an agent", search: "the search" };
const MAX_UNREAD = 8;

/** How far the check looked. "Could not look" must never pass for "absent". */
export function Coverage({ check, result }: FinishedCheck) {
  const { files_read, could_not_look, unsearched = [], indexed, usage, verdict } = result;
  const { not_utf8, wrong_encoding, ...unread } = indexed.skipped;
  const misread = not_utf8 ?? wrong_encoding;
  const skipped = Object.entries(unread).map(
    ([reason, count]) => `${formatNumber(count)} ${withSpaces(reason)}`,
  );
  // Once the feature has been found, the words that matched nothing are only noise.
  const unmatched = verdict === "exists" || verdict === "partial" ? [] : result.unmatched_terms;

  return (
    <div className="space-y-2 rounded-b-lg bg-sunken text-xs text-soft">
      {unmatched.length > 0 && (
        <p className="flex flex-wrap items-baseline gap-1">
          Words found nowhere in the code that was searched:
          {unmatched.map((term) => (
            <Code key={term}>{term}</Code>
          ))}
        </p>
      )}
      {unsearched.length > 0 && verdict !== "exists" && (
        <p>
          What was not found may be in source that was not searched:{" "}
          {unsearched.map(describeUnsearched).join("; ")}.
        </p>
      )}
      {could_not_look.slice(0, MAX_UNREAD).map(({ path, reason, words, lines = [] }) => (
        <p key={path}>
          Could not look in <Path>{path}</Path> ({withSpaces(reason)}).
          {words && ` It has “${words.join("”, “")}”`}
          {lines.length > 0 && ` at line${lines.length > 1 ? "s" : ""} ${lines.join(", ")}`}
          {words && "."}
        </p>
      ))}
      {could_not_look.length > MAX_UNREAD && (
        <p>And {counted(could_not_look.length - MAX_UNREAD, "more file")}.</p>
      )}
      {could_not_look.some(({ reason }) => reason === "data_file") && (
        <p>
          Whoever runs this server can have data files read, with the <Code>allow</Code> setting.
        </p>
      )}
      {misread !== undefined && (
        <p>
          {counted(misread, "file is", "files are")} not{" "}
          {not_utf8 ? "UTF-8" : "in the encoding that is set"}, so only the ASCII was read for
          certain.
          {indexed.misread_source ? " An owner can name the encoding under Repositories." : ""}
        </p>
      )}
      {files_read.length > 0 && (
        <Disclosure
          summary={`${counted(files_read.length, "file")} read by ${result.model ?? READERS[result.read_by]}`}
        >
          <ul className="space-y-0.5">
            {files_read.map((path) => (
              <li key={path}>
                <FileLink path={path} url={check.links[path]} />
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
      <p className="text-faint">
        Searched {counted(indexed.files, "file")}
        {skipped.length > 0 && ` (left out: ${skipped.join(", ")})`}.{" "}
        {usage.requests > 0 &&
          `${counted(usage.requests, "request")}, ${usage.estimated ? "about " : ""}${counted(usage.input_tokens + usage.output_tokens, "token")}. `}
        {result.read_by === "search" && "No model read this code."}
        {result.exists.length > 0 &&
          "Each quote was found in the code. What is claimed about it is still a model’s reading."}
      </p>
    </div>
  );
}

function describeUnsearched({ reason, count, paths }: Unsearched) {
  const more = count > paths.length ? ` and ${formatNumber(count - paths.length)} more` : "";
  return `${paths.length > 0 ? paths.join(", ") + more : counted(count, "file")} (${withSpaces(reason)})`;
}

function withSpaces(reason: string) {
  return reason.replaceAll("_", " ");
}
