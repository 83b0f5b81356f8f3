import { parseIni } from "./data.ts";
import type { Reader } from "./declared.ts";

export const readTox: Reader = (text) => ({
  commands: Object.entries(parseIni(text)).flatMap(([section, settings]) => {
    const [kind, name] = section.split(":");
    if (kind !== "testenv" || name?.includes("{")) return [];
    const does = settings.commands ?? settings.description ?? "";
    return [{ run: name === undefined ? "tox" : `tox -e ${name}`, does }];
  }),
});
