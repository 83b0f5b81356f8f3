import { groupBy, ranked, sum, tally } from "../base/lists.ts";
import { CODE_LANGUAGES, languageOf } from "../code/languages/names.ts";
import { type Role, roleOf } from "../code/repo/role.ts";
import type { Sizes } from "../code/repo/sizes.ts";
import type { Borrowed } from "./borrowed.ts";
import { cap } from "./cap.ts";
import type { CodeMeasure } from "./code/code-measure.ts";
import type { Block } from "./schema.ts";

type Problem = Block<"inventory">["problems"]["items"][number];

/** Counted with the rest, these would say more about tools and translators than about the project. */
const NOT_WRITTEN_HERE = new Set<Role>(["vendored", "generated", "translation"]);

/** An Ansible role, a Helm chart or an action is a program, though it is all YAML. */
const DECLARATIVE = /(?:^|\/)(?:tasks\/main|Chart|kustomization|action)\.ya?ml$/;

const MAX_PROBLEMS = 30;
const MAX_COPIED = 20;

export function inventoryOf(
  sizes: Sizes,
  { files: parsed, skimmed }: CodeMeasure,
  borrowed: Borrowed,
  problems: readonly Problem[],
): Block<"inventory"> {
  // A script with no extension is known by its first line.
  const parsedAs = new Map(skimmed.map(({ path, language }) => [path, language]));
  const linked = new Set(parsed.map(({ language }) => language));
  const unlinked = new Set(skimmed.map(({ language }) => language));
  const headersAre = headerLanguage(sizes);
  const files = sizes.files.map(({ path, lines, isLossy }) => {
    const byName = path.endsWith(".h") ? headersAre : languageOf(path);
    const language = byName === "Other" ? (parsedAs.get(path) ?? byName) : byName;
    return { lines, language, isLossy, role: borrowed.roles.get(path) ?? roleOf(path) };
  });
  const written = files.filter(({ role }) => !NOT_WRITTEN_HERE.has(role));
  // The scripts of a documentation site, often a generator's, don't tell what the project is written in.
  const hasSource = written.some(
    ({ language, role }) => role === "source" && CODE_LANGUAGES.has(language),
  );
  const own = written.filter(
    ({ language, role }) => !(hasSource && role === "docs" && CODE_LANGUAGES.has(language)),
  );
  const languages = Array.from(
    groupBy(own, ({ language }) => language),
    ([name, group]) => ({
      name,
      is_code: CODE_LANGUAGES.has(name),
      ...(unlinked.has(name) && !linked.has(name) && { imports_followed: false as const }),
      files: group.length,
      lines: sum(group, ({ lines }) => lines),
    }),
  );
  // A test's file is in another encoding on purpose.
  const lossy = files.filter(({ isLossy, role }) => isLossy && role !== "test").length;
  const generated = files.filter(
    ({ language, role }) => role === "generated" && CODE_LANGUAGES.has(language),
  ).length;
  const isSite = own.some(({ language, role }) => language === "HTML" && role === "template");
  return {
    is_software:
      isSite ||
      sizes.files.some(({ path }) => DECLARATIVE.test(path)) ||
      languages.some(({ is_code }) => is_code),
    files: files.length,
    lines: sum(files, ({ lines }) => lines),
    languages: ranked(languages, ({ lines }) => lines),
    roles: tally(files.map(({ role }) => role)),
    ...(borrowed.copied.length > 0 && { copied: cap(borrowed.copied, MAX_COPIED) }),
    ...(generated > 0 && { generated_code: generated }),
    skipped: tally(sizes.unread.map(({ reason }) => reason)),
    ...(lossy > 0 && { not_utf8: lossy }),
    problems: cap(problems, MAX_PROBLEMS),
  };
}

/** A `.h` file is in whichever of C and C++ the repository has more of. */
function headerLanguage({ files }: Sizes): string {
  const sources = files.filter(({ path }) => !path.endsWith(".h"));
  const counts = tally(sources.map(({ path }) => languageOf(path)));
  return (counts["C++"] ?? 0) > (counts.C ?? 0) ? "C++" : "C";
}
