import { logicalLines } from "./data.ts";
import type { Command, Reader } from "./declared.ts";

/** A name without a dot or a slash is a task rather than a file. `NAME := value` is neither. */
const MAKE_TARGET = /^([A-Za-z][\w-]*) *::?(?![:=])([^=]*?)(?:##(.*))?$/;
const JUST_RECIPE = /^@?([A-Za-z][\w-]*)(?: [^:]*)?:(?!=)(.*)$/;

export const readMakefile: Reader = (text) => ({ commands: recipes("make", MAKE_TARGET, text) });

export const readJustfile: Reader = (text) => ({ commands: recipes("just", JUST_RECIPE, text) });

function recipes(tool: string, header: RegExp, text: string): Command[] {
  const lines = logicalLines(text);
  return lines.flatMap((line, at) => {
    const [, name, needs = "", help] = header.exec(line) ?? [];
    if (name === undefined) return [];
    let end = at + 1;
    while (/^[\t ]/.test(lines[end] ?? "")) end++;
    const steps = lines.slice(at + 1, end).map((step) => step.replace(/^[\s@-]+/, ""));
    const work = steps.filter((step) => step !== "" && !step.startsWith("echo "));
    return [{ run: `${tool} ${name}`, does: help ?? (work.join("; ") || needs) }];
  });
}
