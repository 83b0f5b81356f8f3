import type { Controls } from "../../base/progress.ts";
import { askModel } from "../../check/ask-model.ts";
import type { Citation } from "../../code/citations/citation.ts";
import type { Corpus } from "../../find/corpus.ts";
import { cleanIntent } from "../../find/intent.ts";
import { rank } from "../../find/rank.ts";
import type { Model } from "../../model/model.ts";

export interface Reader {
  model: Model;
  contextTokens: number;
}

const MAX_CLAIMS = 3;

/** Reads a task as a check reads an intent. Undefined unless a verified claim says that it is there. */
export async function readTask(
  corpus: Corpus,
  task: string,
  { model, contextTokens }: Reader,
  controls: Controls,
): Promise<{ message: string; evidence: Citation[] } | undefined> {
  const intent = cleanIntent(task);
  const inquiry = { intent, ranking: await rank(corpus, intent), also: [], contextTokens };
  const { verdict, exists } = (await askModel(model, inquiry, controls)).findings;
  if (exists.length === 0 || (verdict !== "exists" && verdict !== "partial")) return undefined;
  const claims = exists.slice(0, MAX_CLAIMS);
  return {
    message: `As the model reads the code, ${verdict === "exists" ? "this" : "part of this"} is there already. ${claims.map(({ claim }) => claim.replace(/(?<![.。])$/, ".")).join(" ")}`,
    evidence: claims.flatMap(({ citations }) => citations.slice(0, 1)),
  };
}
