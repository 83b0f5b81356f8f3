import { posix } from "node:path";
import { builtIn, type Reader } from "./declared.ts";

/** For a build file that is a program. It is not read, but shows which commands there are. */
export function builtWith(tool: string, ...tasks: string[]): Reader {
  return (_, { path, isAbove }) => ({
    commands: isAbove(posix.basename(path)) ? [] : builtIn(tool, ...tasks),
  });
}

/** Other frameworks' projects have a file of this name too. */
export const readManagePy: Reader = (text) => ({
  commands: text.includes("django")
    ? builtIn("python manage.py", "runserver", "test", "migrate")
    : [],
});
