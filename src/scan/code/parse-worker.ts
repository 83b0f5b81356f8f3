import type { FileFacts } from "../../code/languages/facts.ts";
import { parseFile, type Unparsed } from "../../code/languages/parse.ts";

/** The entry of a parsing thread. The build makes it a file of its own. */
export default function parse([path, text]: [path: string, text: string]): Promise<
  FileFacts | Unparsed
> {
  return parseFile(path, text);
}
