import type { Import, ParsedDefinition, FileLinks } from "../facts.ts";
import type { Source } from "../language.ts";
import { qualified } from "../linking/declarations.ts";
import { quotedAfter } from "./in-code.ts";
import { childOfType } from "./nodes.ts";
import { outside, qualifiedNames } from "./qualified-names.ts";

export const JVM_ENV_READS = quotedAfter([/\bgetenv\((?:\)(?:\.get(?:OrDefault)?\(|\[))?/]);

const HEADERS = ["package_declaration", "package_header", "import_declaration", "import"];
const DOTTED = ["scoped_identifier", "qualified_identifier", "identifier"];

/** Java and Kotlin have the same packages and imports. `shared` is what other files can see. */
export function jvmLinks({ text, root }: Source, shared: readonly ParsedDefinition[]): FileLinks {
  const headers = root.descendantsOfType(HEADERS).filter(({ isNamed }) => isNamed);
  let scope = "";
  const imports: Import[] = [];
  for (const header of headers) {
    const name = childOfType(header, ...DOTTED)?.text.replaceAll("`", "") ?? "";
    if (header.type.startsWith("package")) scope = name;
    else imports.push({ specifier: name, alias: /(\*|\w+)`?\s*;?\s*$/.exec(header.text)?.[1] });
  }
  const names = qualifiedNames(text, root, ["identifier", "type_identifier"], ".");
  return {
    imports,
    scopes: [scope],
    declares: shared.map(({ name }) => qualified(scope, name, ".")),
    references: outside(headers, names).map(({ name }) => name),
  };
}
