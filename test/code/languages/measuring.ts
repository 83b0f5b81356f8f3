import { openWorkspace } from "../../../src/local/workspace.ts";
import { measureCode } from "../../../src/scan/code/measure-code.ts";
import { folder } from "../../support/folders.ts";

/** The scan shows only a part of what is measured, so these tests look at all of it. */
export async function measureAt(repo, { home = folder(), ...options } = {}) {
  const { snapshot, cache } = await openWorkspace({
    repo,
    env: { GROUNDPLAN_HOME: home },
    ...options,
  });
  const code = await measureCode(snapshot, cache, options);
  return {
    ...code,
    arrows: code.edges.map(([from, to]) => `${from} > ${to}`),
    outside: code.external.map(({ name }) => name),
  };
}

export function measure(files) {
  return measureAt(folder(files));
}

export const importing = (...specifiers) =>
  specifiers.map((name) => `import "${name}";`).join("\n");

/** One file, with each definition as `+kind Parent.name`, or `-…` if it is not public. */
export async function read(path, ...lines) {
  const [file] = (await measure({ [path]: lines.join("\n") })).files;
  return {
    ...file,
    outline: file.definitions.map(
      ({ isPublic, kind, parent, name }) =>
        `${isPublic ? "+" : "-"}${kind} ${parent ? `${parent}.` : ""}${name}`,
    ),
    named: (name) => file.definitions.find((definition) => definition.name === name),
  };
}
