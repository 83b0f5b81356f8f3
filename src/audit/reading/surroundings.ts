import type { Block } from "./blocks.ts";
import { isAside, type Label, labelOf, remarkAfter } from "./labels.ts";
import { is, isPunctuation, type Sentence, sentencesOf, type Token } from "./sentences.ts";
import type { Surroundings } from "./stance.ts";

const NOTHING: Surroundings = {
  pathLabel: undefined,
  nameLabel: undefined,
  under: undefined,
  isAside: false,
};

/** The context that a block passes to the blocks nested under it. */
export function inheritedContext(
  block: Block,
  sentences: readonly Sentence[],
  around: Surroundings = NOTHING,
): Surroundings {
  const tokens = sentences.at(-1)?.tokens ?? [];
  const paths = sentences
    .flatMap((sentence) => sentence.tokens)
    .flatMap(({ reference }) => (reference?.kind === "path" ? [reference.text] : []));
  const isLabel = block.kind !== "paragraph" || /[:：]\**$/.test(block.text) || tokens.length <= 4;
  if (!isLabel) return { ...around, pathLabel: undefined, nameLabel: undefined };

  const under = paths.length === 1 ? paths[0] : around.under;
  const aside = around.isAside || isAside(tokens);
  // Lines under a file describe that file. Lines under a folder continue the list of files.
  if (paths.length > 0) {
    const at = tokens.findIndex(({ reference }) => reference?.kind === "path");
    const isFolder = paths.length === 1 && paths[0]!.endsWith("/") && !remarkAfter(tokens, at);
    return {
      pathLabel: isFolder ? (labelOf(tokens, "path") ?? around.pathLabel) : undefined,
      nameLabel: undefined,
      under,
      isAside: aside,
    };
  }
  // "Backend" between "New files" and its list only groups them. "Modify `save`" is a task, and no label.
  const hasNames = tokens.some(({ reference }) => reference);
  const onlyGroups =
    !hasNames && tokens.length <= 4 && !tokens.some((token) => token.verb || is(token, "new"));
  const inherit = (about: "path" | "name", label: Label | undefined): Label | undefined =>
    hasNames
      ? undefined
      : (labelOf(withoutRemark(tokens), about) ??
        labelOf(ending(tokens), about) ??
        (onlyGroups ? label : undefined));
  return {
    pathLabel: inherit("path", around.pathLabel),
    nameLabel: inherit("name", around.nameLabel),
    under,
    isAside: aside,
  };
}

/** A table's row is labelled by a cell such as "New", or by the header over its first reference. */
export function inRow({ block, tokens }: Sentence, around: Surroundings = NOTHING): Surroundings {
  if (block.header === undefined) return around;
  const cells = cellsOf(tokens);
  const column = cells.findIndex((cell) => cell.some(({ reference }) => reference));
  const header =
    cellsOf(sentencesOf({ ...block, text: block.header })[0]?.tokens ?? [])[column] ?? [];
  const said = cells
    .filter((cell) => !cell.some(({ reference }) => reference))
    .map((cell) =>
      is(cell[0], "new") && is(cell[1], "file") ? "create" : labelOf(withoutRemark(cell), "path"),
    )
    .find((label) => label !== undefined);
  const paths = tokens.flatMap(({ reference }) =>
    reference?.kind === "path" ? [reference.text] : [],
  );
  const isAboutName = cells[column]?.find(({ reference }) => reference)?.reference?.kind === "name";
  return {
    ...around,
    // Where the row is about a function, "New" is said of the function and not of its file.
    pathLabel: isAboutName ? undefined : (said ?? labelOf(header, "path") ?? around.pathLabel),
    nameLabel: said ?? labelOf(header, "name") ?? around.nameLabel,
    under: paths[0] ?? around.under,
  };
}

function cellsOf(tokens: readonly Token[]): Token[][] {
  const cells: Token[][] = [[]];
  for (const token of tokens) {
    if (token.word === "|") cells.push([]);
    else cells.at(-1)!.push(token);
  }
  return cells;
}

function withoutRemark(tokens: readonly Token[]): readonly Token[] {
  const remark = tokens.findIndex(({ word }, at) => at > 0 && /^[(—]$/.test(word));
  return remark < 0 || tokens.slice(remark).some((token) => is(token, "new") || token.verb)
    ? tokens
    : tokens.slice(0, remark);
}

/** "We will create the following files:" ends in a label. */
function ending(tokens: readonly Token[]): Token[] {
  if (tokens.at(-1)?.word !== ":" || tokens.some((token) => is(token, "hedge"))) return [];
  const purpose = tokens.findIndex(
    (token, at) => is(tokens[at - 1], "file") && is(token, "to", "link", "turn"),
  );
  const isPointing = tokens.some(({ word }) => word === "following" || word === "these");
  return tokens
    .slice(0, isPointing && purpose > 0 ? purpose : undefined)
    .filter(
      (token) =>
        !isPunctuation(token) &&
        !is(token, "lead") &&
        !/^(?:following|need|needs|are|these)$/.test(token.word),
    );
}
