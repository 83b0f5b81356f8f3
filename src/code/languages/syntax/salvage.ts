import type { DefinitionKind } from "../facts.ts";
import type { Source } from "../language.ts";
import { matchesInCode } from "./in-code.ts";

/** A definition that is known by its first line alone. */
export interface Salvaged {
  name: string;
  kind: DefinitionKind;
  head: string;
  row: number;
}

const KINDS: Record<string, DefinitionKind> = {
  class: "class",
  object: "class",
  interface: "interface",
  struct: "struct",
  trait: "trait",
  def: "function",
  fn: "function",
  fun: "function",
  func: "function",
  function: "function",
};
const FIRST_LINE = new RegExp(
  String.raw`^((?:[a-z]{2,12} ){0,4}(${Object.keys(KINDS).join("|")}) )([A-Za-z_]\w*)(?=$|[(<:]| [{(<:]| extends| implements)`,
  "gm",
);

/**
 * Recovers definitions from their first lines, since one syntax error can make the parser lose a class or the
 * rest of the file.
 */
export function unindentedDefinitions(source: Source): Salvaged[] {
  return matchesInCode(source, FIRST_LINE).map(
    ({ index, 1: head = "", 2: keyword = "", 3: name = "" }) => ({
      name,
      kind: KINDS[keyword]!,
      head,
      row: source.root.descendantForIndex(index, index + 1)!.startPosition.row,
    }),
  );
}
