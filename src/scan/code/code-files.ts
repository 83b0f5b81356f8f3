import { groupBy } from "../../base/lists.ts";
import type { Environment } from "../../code/languages/environment.ts";
import type { FileFacts, FileLinks } from "../../code/languages/facts.ts";
import { folderOf } from "../places.ts";
import type { CodeFile } from "./code-measure.ts";

export interface Described {
  path: string;
  language: string;
  facts: Omit<FileFacts, keyof FileLinks>;
}

const ABOUT_SETTINGS = /(?:^|\/)(?:config(?:uration)?|env(?:ironment)?)$/i;

/**
 * Names in a table count as environment variables if its file, or a sibling in a settings folder, looks
 * variables up by a computed name.
 */
export function codeFilesOf(files: readonly Described[]): CodeFile[] {
  const foldersWith = (has: (environment: FileFacts["environment"]) => boolean): Set<string> =>
    new Set(
      files
        .filter(({ facts }) => has(facts.environment))
        .map(({ path }) => folderOf(path))
        .filter((folder) => ABOUT_SETTINGS.test(folder)),
    );
  const reading = foldersWith(({ readsByTable }) => readsByTable);
  const withSchema = foldersWith(({ hasSchema }) => hasSchema);
  const nameIn = constantResolver(files);
  return files.map(({ path, language, facts }) => {
    const { lines, definitions, environment, isMain, hasSyntaxErrors } = facts;
    const isRead = environment.readsByTable || reading.has(folderOf(path));
    const byConstant = environment.keys.map((key) => nameIn(key, environment.constants));
    const names = [...facts.envVars, ...byConstant, ...(isRead ? environment.tabled : [])];
    const envVars = [...new Set(names)].filter((name) => name !== undefined);
    const hasSchema = environment.hasSchema || withSchema.has(folderOf(path));
    const computesEnvVars =
      environment.hidesNames ||
      byConstant.includes(undefined) ||
      (environment.readsAll && !hasSchema);
    return {
      path,
      language,
      lines,
      definitions,
      envVars,
      computesEnvVars,
      isMain,
      hasSyntaxErrors,
    };
  });
}

/** A constant of the file itself, or else a capitalised one that only one file defines. */
function constantResolver(
  files: readonly Described[],
): (key: string, own: Environment["constants"]) => string | undefined {
  const shared = groupBy(
    files.flatMap(({ facts }) => facts.environment.constants).filter(([key]) => /^[A-Z]/.test(key)),
    ([key]) => key,
  );
  return (key, own) => {
    const elsewhere = shared.get(key);
    const constant = own.find(([name]) => name === key);
    return (constant ?? (elsewhere?.length === 1 ? elsewhere[0] : undefined))?.[1];
  };
}
