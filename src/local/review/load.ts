import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isLink } from "../../base/disk/links.ts";
import { messageOf, systemCode } from "../../base/errors.ts";
import { decodeText } from "../../base/text/decode.ts";
import { parseReview, type StoredReview } from "../../review/parse.ts";
import { REVIEW_FILE, type ProjectFolder } from "../project-folder.ts";

const MAX_FILE = 32 * 1024 * 1024;

/** Never throws for what it finds, and follows no link. */
export function loadReview({ folder, supplied }: ProjectFolder): StoredReview {
  const file = join(folder, REVIEW_FILE);
  try {
    if (supplied && isLink(folder))
      return { state: "blocked", problem: `${folder} is a symbolic link` };
    const stats = lstatSync(file);
    if (!stats.isFile()) {
      const what = stats.isSymbolicLink() ? "a symbolic link" : "not a regular file";
      return { state: "blocked", problem: `${file} is ${what}` };
    }
    if (stats.size > MAX_FILE) return { state: "damaged", problem: "it is far too large" };
    const text = decodeText(readFileSync(file));
    return text === undefined ? { state: "damaged", problem: "it is not text" } : parseReview(text);
  } catch (error) {
    if (systemCode(error) === "ENOENT") return { state: "none" };
    if (systemCode(error) === "ENOTDIR")
      return { state: "blocked", problem: `${folder} is not a folder` };
    return { state: "blocked", problem: `${file} can't be read (${messageOf(error)})` };
  }
}
