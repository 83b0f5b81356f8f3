import { is, isPunctuation, type Token } from "./sentences.ts";

/** What a heading, a cell or a remark says of the things that it labels. `either`: new or changed. */
export type Label = "create" | "change" | "delete" | "rely" | "either";

const FILLER =
  /^(?:to|be|of|or|zu|à|a|para|для|will|code|source|tests?|key|main|core|critical|other|entirely|completely|\d+|需要|要|する|対象|s)$/;
const MAX_WORDS = 6;

/** Reads "New files", "Files to modify", "Create" or "Existing helpers to reuse". "New endpoint" is no label. */
export function labelOf(tokens: readonly Token[], about: "path" | "name"): Label | undefined {
  const words = tokens.filter((token) => !isPunctuation(token) && !token.reference);
  if (words.length > MAX_WORDS) return undefined;
  const isSubject = (token: Token): boolean =>
    about === "path" ? is(token, "file") : is(token, "definition", "setting");
  const said = new Set(words.flatMap((token) => labelWord(token) ?? []));
  const others = words.filter(
    (token) =>
      !labelWord(token) &&
      !isSubject(token) &&
      !is(token, "and", "determiner") &&
      !FILLER.test(token.word),
  );
  // "New backend files" is a label, and "Add file upload" is a task.
  const mayHaveOthers =
    words.some((token) => isSubject(token) && /(?:s|en|ы)$/.test(token.word)) &&
    words[0]?.verb !== "add";
  if (said.size === 0 || others.length > (mayHaveOthers || said.has("rely") ? 2 : 0))
    return undefined;
  if (said.has("create")) return said.size === 1 ? "create" : "either";
  return said.has("change") ? "change" : said.has("delete") ? "delete" : "rely";
}

function labelWord(token: Token): Label | undefined {
  if (token.label) return token.label;
  if (is(token, "new")) return "create";
  if ((is(token, "existing") && token.word !== "current") || token.verb === "reuse") return "rely";
  if (token.isInflected) return undefined;
  if (token.verb === "create" || token.verb === "add") return "create";
  return token.verb === "change" || token.verb === "delete" ? token.verb : undefined;
}

/** The label in the remark right after a reference: "(new)", "— NEW: …", "[modify]". */
export function remarkAfter(tokens: readonly Token[], at: number): Label | undefined {
  const opens = tokens.findIndex((token, place) => place > at && !isPunctuation(token));
  if (opens < 0 || tokens.slice(at + 1, opens).some(({ word }) => /^[,;)/→]$/.test(word)))
    return undefined;
  const closes = tokens.findIndex(
    (token, place) => place > opens && isPunctuation(token) && token.word !== "/",
  );
  const remark = tokens.slice(opens, closes < 0 ? undefined : closes);
  if (opens === at + 1 && !is(remark[0], "new")) return undefined;
  if (is(remark[0], "new") && is(remark[1], "file")) return "create";
  if (remark.some(({ reference }) => reference)) return undefined;
  // "— add tests" and "— new tests" tell what goes into the file.
  const label = remark.some(({ word }) => /^(?:tests?|code)$/.test(word))
    ? undefined
    : labelOf(remark, "path");
  return label === "create" &&
    remark[0]!.word === "add" &&
    closes >= 0 &&
    tokens[closes]!.word === ":"
    ? undefined
    : label;
}

const ASIDE =
  /\b(?:out of scope|not in scope|non-?goals?|alternatives?|rejected|future|deferred|follow-?ups?|left out|open questions?|not doing|won t do|examples?|rollback|risks?)\b/g;
const ASIDE_FILLER =
  /^(?:and|or|for|to|of|what|we|re|are|is|this|it|\d*|&|plan|work|considered|options?|ideas?|tasks?|items?|enhancements?|improvements?|considerations?|extensions?|mitigations?|trade-?offs?|usage|explicitly|later|now|separate|approaches|implementation|dependencies|strategy|already|exists?|because)$/;

/** Whether a heading is over things that the plan does not set out to do. "Deferred loading" is not. */
export function isAside(tokens: readonly Token[]): boolean {
  const heading = tokens.flatMap((token) => (isPunctuation(token) ? [] : token.word)).join(" ");
  const rest = heading.replaceAll(ASIDE, "");
  return (
    heading.startsWith("scenario ") ||
    (rest !== heading && rest.split(" ").every((word) => ASIDE_FILLER.test(word)))
  );
}
