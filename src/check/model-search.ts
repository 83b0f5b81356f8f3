import type { RepositoryIndex } from "../code/index/repository-index.ts";
import { findFiles } from "../find/find.ts";
import type { Found } from "../model/explore/tools.ts";
import { unreadCodeFor } from "./blind-spots.ts";
import { unreadAsText } from "./unread-wording.ts";

/** A model's own search. It names unread files that hold the words, as its sandbox lacks them too. */
export async function searchForModel(
  index: RepositoryIndex,
  query: string,
  limit: number,
): Promise<Found> {
  const files = await findFiles(index, query, limit);
  const { could_not_look, unsearched } = await unreadCodeFor(index, query);
  return {
    files,
    unread: unreadAsText({ could_not_look, ...(files.length === 0 && { unsearched }) }),
  };
}
