import { at, captures, parseIni, quotedIn, string, strings, values } from "./data.ts";
import type { Reader } from "./declared.ts";
import { pythonStarts } from "./pyproject.ts";
import { requirements } from "./requirements.ts";

/** `command = package.module:function` */
const SCRIPT = /\w ?= ?([\w.]+:[\w.]+)/g;
/** What stands in a list of strings, which may hold brackets themselves. */
const LIST_BODY = String.raw`(?:"[^"\n]*"|'[^'\n]*'|#[^\n]*\n|[^\]"'#])*`;

/** setup.py is a program, and is never run: only the values that it spells out are read. */
export const readSetupPy: Reader = (text) => {
  const call = text.search(/\bsetup\(/);
  if (call < 0 || !/\b(?:setuptools|distutils)\b/.test(text)) return {};
  const literal = (key: string): string | undefined =>
    new RegExp(String.raw`\b${key} ?= ?(["'])(.+?)\1`).exec(text.slice(call))?.[2];
  const listOf = (key: string): string[] => {
    const variable = new RegExp(String.raw`\b${key} ?= ?(\w+)`).exec(text)?.[1] ?? key;
    const assigned = new RegExp(String.raw`\b${variable}["']? ?[=:] ?\[(${LIST_BODY})\]`);
    return quotedIn(assigned.exec(text)?.[1] ?? "");
  };
  const name = literal("name");
  return {
    package: {
      ecosystem: "pypi",
      name,
      description: literal("description"),
      runtime: requirements(listOf("install_requires")),
      development: requirements(listOf("tests_require")),
    },
    starts: pythonStarts(name, captures(listOf("console_scripts").join("\n"), SCRIPT)),
  };
};

export const readSetupCfg: Reader = (text) => {
  const config = parseIni(text);
  const name = string(at(config, "metadata", "name"));
  if (name === undefined) return {};

  const scripts = string(at(config, "options.entry_points", "console_scripts")) ?? "";
  return {
    package: {
      ecosystem: "pypi",
      name,
      description: string(at(config, "metadata", "description")),
      runtime: requirements(linesOf(at(config, "options", "install_requires"))),
      development: requirements(linesOf(values(config["options.extras_require"]))),
    },
    starts: pythonStarts(name, captures(scripts, SCRIPT)),
  };
};

function linesOf(value: unknown): string[] {
  return strings(value).flatMap((all) => all.split("\n"));
}
