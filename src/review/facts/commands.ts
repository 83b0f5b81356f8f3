import { posix } from "node:path";
import type { Scan } from "../../scan/schema.ts";
import { mentions } from "./mentions.ts";

/**
 * How well a file supports a command, weakest first: the file only `uses` the program, the command `follows`
 * from the kind of file, or it `stands` there word for word.
 */
const SUPPORTS = ["none", "uses", "follows", "stands"] as const;

type Support = (typeof SUPPORTS)[number];

export interface CitedFile {
  path: string;
  text: string;
}

interface Tool {
  program: RegExp;
  /** The name of the file that it works from. */
  file: RegExp;
  /** What it can do with any such file. Without this, anything. */
  builtIn?: string[];
  /** It runs tasks that the file declares. */
  runsTasks?: true;
}

const runner = (program: RegExp, file: RegExp, builtIn: string[] = []): Tool => ({
  program,
  file,
  builtIn,
  runsTasks: true,
});

const TOOLS: Tool[] = [
  runner(/^(?:npm|pnpm|yarn|bun)$/, /^package\.json$/, ["install", "ci", "i", "publish", "pack"]),
  runner(/^g?make$/, /^(?:gnu)?makefile|\.mk$/i),
  runner(/^just$/, /^\.?justfile$/i),
  runner(/^task$/, /^taskfile/i),
  runner(/^composer$/, /^composer\.json$/, ["install"]),
  runner(/^deno$/, /^deno\.jsonc?$/, ["test", "lint", "check", "fmt"]),
  runner(/^rake$/, /^rakefile$|\.rake$/i),
  {
    program: /^go$/,
    file: /^go\.(?:mod|work)$|\.go$/,
    builtIn: ["build", "test", "run", "vet", "install", "generate", "fmt"],
  },
  {
    program: /^cargo$/,
    file: /^Cargo\.toml$/,
    builtIn: ["build", "test", "run", "check", "clippy", "fmt", "install"],
  },
  { program: /^mvnw?$/, file: /^pom\.xml$/ },
  { program: /^gradlew?$/, file: /\.gradle(?:\.kts)?$/ },
  { program: /^dotnet$/, file: /\.(?:[cf]sproj|slnx?)$/ },
  { program: /^(?:cmake|ctest)$/, file: /^CMakeLists\.txt$/ },
  {
    program: /^(?:docker|podman)$/,
    file: /dockerfile|containerfile/i,
    builtIn: ["build", "buildx", "run"],
  },
  { program: /^(?:docker|podman)(?:-compose)?$/, file: /compose.*\.ya?ml$/ },
  { program: /^tsc$/, file: /^tsconfig.*\.json$/ },
  { program: /^mix$/, file: /^mix\.exs$/ },
  { program: /^swift$/, file: /^Package\.swift$/ },
  { program: /^(?:flutter|dart)$/, file: /^pubspec\.yaml$/ },
];

/** Variables, and programs that only start the next one. */
const PREFIXES =
  /^(?:\w+=\S* |(?:sudo|npx|bunx) |(?:uv|poetry|pipenv|pdm) run |(?:bundle|pnpm|npm) exec |python3? -m )+/;
/** What stands between a runner and its task. */
const OPTIONS =
  /(?<= )(?:(?:-C|-f|-w|--prefix|--cwd|--dir|--filter|--workspace|workspace) \S+|-\S+|\w+=\S*)/g;
const RUN_VERBS = new Set(["run", "run-script", "task"]);

/** A chain of commands is only as well supported as its weakest one. */
export function supportFor(command: string, file: CitedFile, scan: Scan): Support {
  if (mentions(file.text, command)) return "stands";
  const supports = command
    .split(/&&|\|\|?|;/)
    .map((part) => part.trim())
    .filter((part) => part !== "" && !part.startsWith("cd "))
    .map((part) => supportForOne(part.replace(PREFIXES, ""), file, scan));
  return SUPPORTS.find((support) => supports.includes(support)) ?? "none";
}

function supportForOne(command: string, file: CitedFile, scan: Scan): Support {
  const declared = scan.commands?.items.find(({ source }) => source === file.path)?.commands;
  if (mentions(file.text, command)) return "stands";
  // The scan also lists a tool's standard commands, which its manifest doesn't spell out.
  if (declared?.items.some(({ run }) => run === command))
    return mentions(file.text, command.split(" ").at(-1)!) ? "stands" : "follows";

  const [first = "", ...words] = command
    .replace(/ -- .*/, "")
    .replaceAll(OPTIONS, "")
    .split(/ +/)
    .filter(Boolean);
  const [program, name] = [posix.basename(first), posix.basename(file.path)];
  const tools = TOOLS.filter((tool) => tool.program.test(program));
  const tool = tools.find((candidate) => candidate.file.test(name));
  if (!tool) {
    const runsTheFile = [first, words[0] ?? ""].some((word) => posix.basename(word) === name);
    if (runsTheFile) return "follows";
    // A file that merely uses npm or make says nothing of which tasks there are.
    return tools.length === 0 && mentions(file.text, program) ? "uses" : "none";
  }

  if (!tool.builtIn || tool.builtIn.includes(words[0] ?? "")) return "follows";
  if (!tool.runsTasks) return "none";
  const task = words.length > 1 && RUN_VERBS.has(words[0]!) ? words[1] : words[0];
  if (task === undefined) return "follows";
  const isDeclared =
    declared?.items.some(({ run }) => run.endsWith(` ${task}`)) ||
    ((declared === undefined || declared.cut > 0) && declaresTask(file.text, task));
  return isDeclared ? "stands" : "none";
}

/** For tasks beyond those that the scan lists. */
function declaresTask(text: string, task: string): boolean {
  const spellings = [`"${task}":`, `\n${task}:`, ` ${task}:`, `task :${task}`];
  return spellings.some((spelling) => `\n${text}`.includes(spelling));
}
