import type { Language } from "../../code/languages/language.ts";
import { dialectOf } from "../../code/languages/table.ts";
import type { ListedFile } from "../../code/repo/listing/listing.ts";
import { type Role, roleOf } from "../../code/repo/role.ts";

export interface Selected extends ListedFile {
  language: Language;
  /** Parsed only so that edges can lead to it. */
  isTargetOnly: boolean;
}

const LEFT_OUT = new Set<Role>(["test", "vendored", "template"]);

/** The files that are worth parsing. */
export function selectCode(files: readonly ListedFile[]): Selected[] {
  const code = files.flatMap((file) => {
    const language = dialectOf(file.path)?.language;
    return language ? [{ file, language, role: roleOf(file.path) }] : [];
  });
  // By its path, languages/go.ts could be a translation. It is one only if its folder also has an English
  // catalogue.
  const withLabels = new Set(
    code.filter(({ role }) => role === "labels").map(({ language }) => language),
  );
  return code
    .filter(({ role, language }) => {
      if (role === "generated") return language.linker.isByName;
      return role === "translation" ? !withLabels.has(language) : !LEFT_OUT.has(role);
    })
    .map(({ file, language, role }) => ({ ...file, language, isTargetOnly: role === "generated" }));
}
