import { logicalLines } from "./data.ts";
import type { Dependency, Reader } from "./declared.ts";

/** `name[extra] >= 1.0 ; marker`. Options, addresses and paths do not match. */
const REQUIREMENT = /^([A-Za-z\d][\w.-]*)\s*(?:\[[^\]]*\]\s*)?(?:$|[;#@]|\(?([<>=!~][^;#)]*))/;
const FOR_DEVELOPMENT = /(?:^|[/._-])(?:dev|develop|tests?|testing|docs?|lint|ci|build)[/._-]/;

export function requirements(lines: readonly string[]): Dependency[] {
  return lines.flatMap((line): Dependency[] => {
    const [, name, version = ""] = REQUIREMENT.exec(line.trim()) ?? [];
    return name === undefined ? [] : [[name, version.split(" --")[0]!.trim()]];
  });
}

export const readRequirements: Reader = (text, { path }) => {
  const listed = requirements(logicalLines(text));
  const [runtime, development] = FOR_DEVELOPMENT.test(path) ? [[], listed] : [listed, []];
  return { package: { ecosystem: "pypi", runtime, development } };
};
