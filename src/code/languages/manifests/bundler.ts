import { captures, logicalLines, quotedIn } from "./data.ts";
import { type Dependency, type Reader, starts } from "./declared.ts";

const GEM = /^(?:gem|pod|\w+\.add_(?:runtime_|development_)?dependency)[ (]/;
const OPENS_BLOCK = /^(?:if|unless|case)\b|\bdo(?: \|[^|]*\|)?$/;
const FOR_DEVELOPMENT =
  /^group\b.*\b(?:development|test)\b|\bgroups?:.*\b(?:development|test)\b|\.add_development|^target ["'][^"']*Tests["']/;
const EXECUTABLES = /^[ \t]*\w+\.executables? *(?:\+?=|<<) *(%w[[({][^\])}]*|\[[^\]]*|.*)/gm;
/** A command, and the files that show it to work. */
const COMMANDS: [run: string, ...needed: string[]][] = [
  ["bin/rails server", "bin/rails", "config.ru"],
  ["bin/rails test", "bin/rails", "test/test_helper.rb"],
  ["bundle exec rspec", ".rspec"],
];

/** These files are Ruby, and are never run: only what they spell out is read. */
function dependenciesIn(text: string): { runtime: Dependency[]; development: Dependency[] } {
  const runtime: Dependency[] = [];
  const development: Dependency[] = [];
  const blocks: string[] = [];
  for (const whole of logicalLines(text)) {
    const line = whole.split(" #")[0]!.trim();
    if (line === "end") blocks.pop();
    else if (OPENS_BLOCK.test(line)) blocks.push(line);
    else if (GEM.test(line)) {
      const [name, ...more] = quotedIn(line);
      const version = more.filter((word) => /^[~><=! ]*\d[\w.]*$/.test(word)).join(", ");
      const isForDevelopment = [line, ...blocks].some((scope) => FOR_DEVELOPMENT.test(scope));
      if (name !== undefined) (isForDevelopment ? development : runtime).push([name, version]);
    }
  }
  return { runtime, development };
}

/** Flutter and React Native write one that lists no pods. */
export const readPodfile: Reader = (text) => {
  const { runtime, development } = dependenciesIn(text);
  return runtime.length + development.length > 0
    ? { package: { ecosystem: "cocoapods", runtime, development } }
    : {};
};

/** A Gemfile or a gemspec. */
export const readBundler: Reader = (text, { isBeside }) => {
  const { runtime, development } = dependenciesIn(text);
  const literal = (key: string): string | undefined =>
    new RegExp(String.raw`\.${key} += (["'])(.+?)\1`).exec(text)?.[2];
  const name = literal("name") ?? /Specification\.new[ (]["']([\w-]+)/.exec(text)?.[1];
  return {
    package: { ecosystem: "rubygems", name, description: literal("summary"), runtime, development },
    commands: COMMANDS.filter(([, ...needed]) => needed.every(isBeside)).map(([run]) => ({
      run,
      does: "",
    })),
    starts: [
      ...starts("glob", "program", "executables", executablesIn(text, literal("bindir") ?? "bin")),
      ...starts("file", "library", "name", name ? [`lib/${name}.rb`] : []),
    ],
  };
};

/** A list that is computed is nearly always of all that the folder holds. */
function executablesIn(text: string, folder: string): string[] {
  return captures(text, EXECUTABLES)
    .flatMap((value) => {
      if (value.startsWith("%w")) return value.slice(3).match(/\S+/g) ?? [];
      return /^["'[]/.test(value) ? quotedIn(value) : "*";
    })
    .map((name) => `${folder}/${name}`);
}
