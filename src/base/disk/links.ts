import { accessSync, constants, lstatSync, mkdirSync } from "node:fs";
import { messageOf } from "../errors.ts";

// A repository can commit a symbolic link, so none is followed when we read or write in it.

export function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/**
 * Makes a folder to write in, or says why that can't be done. Each of `realFolders` may be absent,
 * but must not be a link or a file.
 */
export function makeWritableFolder(
  folder: string,
  realFolders: readonly string[],
): { problem: string } | undefined {
  try {
    for (const path of realFolders) {
      if (isLink(path)) return { problem: `${path} is a symbolic link` };
      if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false)
        return { problem: `${path} is not a folder` };
    }
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return undefined;
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
