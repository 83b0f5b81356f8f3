import { captures } from "../code/languages/manifests/data.ts";
import { roleOf } from "../code/repo/role.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";

const MAX_FILES = 300;
const COMMENT_LINE = /^[ \t]*#.*/gm;
const PROPERTIES_COMMENT_LINE = /^[ \t]*[#!].*/gm;

/** The files of settings that a framework fills in from the environment, and how they name a variable. */
const FORMATS = [
  // Symfony: %env(int:PORT)%
  {
    file: /(?:^|\/)config\/(?:[^/]+\/){0,4}[^/]+\.(?:ya?ml|xml)$/,
    placeholder: /%env\((?:[\w.\\-]{0,80}:){0,8}([A-Z][A-Z\d_]*)\)%/g,
  },
  // Rails: <%= ENV.fetch("PORT") %>
  {
    file: /(?:^|\/)config\/(?:[^/]+\/){0,4}[^/]+\.ya?ml(?:\.erb)?$/,
    placeholder: /\bENV(?<=<%[^%]{0,200})(?:\[|\.fetch[( ])["']([A-Z][A-Z\d_]*)["']/g,
  },
  // Spring, Quarkus and Micronaut: ${PORT:8080}. The framework sets ${PID} itself.
  {
    file: /(?:^|\/)application(?:-[\w-]+)?\.(?:properties|ya?ml)$/,
    placeholder: /\$\{(?!PID[:}])([A-Z][A-Z\d_]*)[:}]/g,
    // `DIR=/srv` makes ${DIR} a property of the file, but `DIR=${DIR:/srv}` does not.
    definition: /^([A-Z][A-Z\d_]*)[ \t]*[=:](?!.*\$\{\1[:}])/gm,
  },
];

/** The environment variables that files of settings read. */
export async function placeholdersOf(
  snapshot: Snapshot,
): Promise<{ name: string; path: string }[]> {
  const formatsOf = (path: string): typeof FORMATS => FORMATS.filter(({ file }) => file.test(path));
  const paths = snapshot.files
    .map(({ path }) => path)
    .filter((path) => formatsOf(path).length > 0 && ["config", "template"].includes(roleOf(path)));
  return [...(await snapshot.read(paths.slice(0, MAX_FILES)))].flatMap(([path, text]) => {
    if (typeof text !== "string") return [];
    const comment = path.endsWith(".properties") ? PROPERTIES_COMMENT_LINE : COMMENT_LINE;
    const settings = text.replaceAll(comment, "");
    const names = formatsOf(path).flatMap(({ placeholder, definition }) => {
      const defined = new Set(definition && captures(settings, definition));
      return captures(settings, placeholder).filter((name) => !defined.has(name));
    });
    return Array.from(new Set(names), (name) => ({ name, path }));
  });
}
