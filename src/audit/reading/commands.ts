import { is, type Sentence } from "./sentences.ts";

/** A command that runs one of the project's own scripts or targets. */
export interface Invocation {
  /** Such as `npm run check:all`. */
  text: string;
  /** `npm` stands for every runner of package.json's scripts. */
  runner: string;
  name: string;
  /** The sentence sets out to add it. */
  isNew?: boolean;
}

const NAME = String.raw`[A-Za-z]\w*(?:[:-]\w+)*`;
const FORMS = [
  ["npm", String.raw`p?npm run(?:-script)? (${NAME})`],
  // These also run files and installed programs, whose names have no colon.
  ["npm", String.raw`(?:pnpm|yarn|bun)(?: run)? (?=[\w-]+:)(${NAME})`],
  ["deno", `deno task (${NAME})`],
  ["composer", `composer run(?:-script)? (${NAME})`],
  ...["make", "just", "task"].map((runner) => [runner, `${runner} (${NAME})`] as const),
].map(([runner, form]) => ({ runner, pattern: new RegExp(String.raw`^${form}(?=\s|$)`) }));

/** Those in one line for a shell. */
export function invocationsIn(line: string): Invocation[] {
  if (line.includes("--if-present")) return [];
  return line
    .replace(/(?:^|\s)#.*/, "")
    .split(/&&|[;|]/)
    .flatMap((part) => {
      const command = part.trim().replace(/^(?:\$ )?(?:\w+=\S* )*/, "");
      return FORMS.flatMap(({ runner, pattern }) => {
        const [text, name] = pattern.exec(command) ?? [];
        return text && name ? { text, runner, name } : [];
      });
    });
}

/** Those in a sentence, with the place of each among its tokens. */
export function invocationsSaid({ tokens, text }: Sentence): (Invocation & { at: number })[] {
  const quoted = tokens.flatMap(({ reference }, at) =>
    reference?.kind === "other" ? { at, line: reference.text } : [],
  );
  // Outside backticks, "make sure" and "just run" are English.
  const bare = Array.from(
    text.replaceAll(/`[^`]*`/g, "").matchAll(/\bp?npm run [\w:-]*\w(?![\w/*<]|[.:-]\S)/g),
    ([line]) => ({
      at: Math.max(
        0,
        tokens.findIndex(({ word }) => word.endsWith("npm")),
      ),
      line,
    }),
  );
  return [...quoted, ...bare].flatMap(({ at, line }) => {
    const before = tokens.slice(0, at);
    const isNew = before
      .slice(before.findLastIndex(({ word }) => word === "run") + 1)
      .some(
        (token) =>
          /^(?:create|add|build|move)$/.test(token.verb ?? "") ||
          token.word === "→" ||
          is(token, "new"),
      );
    return invocationsIn(line).map((invocation) => ({ ...invocation, at, isNew }));
  });
}
