import { type Controls, notice, step } from "../base/progress.ts";
import { counted, grouped } from "../base/text/phrases.ts";
import { loadTokenCounter } from "../base/text/tokens.ts";
import { summarize } from "../code/index/summary.ts";
import type { Ranking } from "../find/rank.ts";
import type { Model, Question, Usage } from "../model/model.ts";
import { type PreviewedRequest, previewOf, roundedTokens } from "../model/preview.ts";
import { NO_USAGE, together } from "../model/usage.ts";
import { type Budget, type Choice, chooseQuestion } from "./choose.ts";
import { type Depth, exploreBeyond, filesMet } from "./deep.ts";
import { readQuestion } from "./read.ts";
import type { Explored, Findings } from "./record.ts";
import { verifyReading } from "./verify-reading.ts";

export interface Inquiry {
  intent: string;
  ranking: Ranking;
  also: string[];
  contextTokens: number;
  depth?: Depth;
}

export interface Account {
  findings: Findings;
  usage: Usage;
  explored?: Explored;
}

/** The two requests of a check, with the model's answers verified against the code. */
export async function askModel(
  model: Model,
  inquiry: Inquiry,
  controls: Controls,
): Promise<Account> {
  const { intent, ranking, also, contextTokens, depth } = inquiry;
  const { index } = ranking.corpus;
  const { budget, first, requests } = await prepare(model, inquiry);
  const tokens = roundedTokens(requests);
  const most = Math.max(
    tokens,
    Math.ceil((requests[0]!.tokens + contextTokens) / 1000) * 1000 + 1000,
  );
  const indexed = counted(summarize(index).files, "file");
  notice(
    controls,
    `Indexed ${indexed}. About ${grouped(tokens)} tokens will go to ${model.name} at ${model.destination}, in two requests. If it chooses longer files, that may rise to ${grouped(most)}.`,
  );
  if (depth)
    notice(
      controls,
      `Between them it may explore for ${counted(depth.steps, "step")}. Each sends the excerpts again, with what its commands printed.`,
    );

  step(controls, "The model is choosing files");
  const choice = await model.ask(first, controls);
  const { question, files } = await readQuestion(
    intent,
    ranking,
    { ...choice.value, also },
    budget,
  );

  const crowdedOut = also.filter((path) => !files.includes(path));
  if (crowdedOut.length > 0)
    notice(
      controls,
      `There was no room for ${crowdedOut.join(", ")}. Raise check_context_tokens with \`groundplan config\`.`,
    );

  const trail =
    depth &&
    (await exploreBeyond(question.prompt, { model, index, contextTokens }, depth, controls));
  const prompt = [question.prompt, trail?.text].filter(Boolean).join("\n\n");

  step(controls, `The model is reading ${counted(files.length, "file")}`);
  const reading = await model.ask({ ...question, prompt }, controls);
  const met = trail ? filesMet(index.snapshot, trail, reading.value) : [];

  step(controls, "Checking the model's answer against the code");
  return {
    findings: await verifyReading(ranking.corpus, reading.value, {
      files: [...new Set([...files, ...met])],
      prompt,
    }),
    usage: [choice.usage, trail?.usage ?? NO_USAGE, reading.usage].reduce(together),
    explored: trail?.explored,
  };
}

/** The first request as it would go, and the second as it would if the model chose as the search did. */
export async function previewRequests(
  model: Model | undefined,
  inquiry: Inquiry,
): Promise<PreviewedRequest[]> {
  return (await prepare(model, inquiry)).requests;
}

async function prepare(
  model: Model | undefined,
  { intent, ranking, also, contextTokens }: Inquiry,
): Promise<{ budget: Budget; first: Question<Choice>; requests: PreviewedRequest[] }> {
  const budget = { tokens: contextTokens, countTokens: await loadTokenCounter() };
  const first = await chooseQuestion(intent, ranking, budget);
  const second = await readQuestion(intent, ranking, { also, files: [], words: [] }, budget);
  const requests = [await previewOf(first, model), await previewOf(second.question, model)];
  return { budget, first, requests };
}
