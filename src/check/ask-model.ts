import { type Controls, notice, step } from "../base/progress.ts";
import { counted, grouped } from "../base/text/phrases.ts";
import { summarize } from "../code/index/summary.ts";
import { type Ranking, withGuesses } from "../find/rank.ts";
import { BYTES_PER_TOKEN } from "../model/explore/fit.ts";
import type { Model, Question, Usage } from "../model/model.ts";
import { type PreviewedRequest, previewOf, roundedTokens } from "../model/preview.ts";
import { NO_USAGE, addUsage } from "../model/usage.ts";
import { type Choice, chooseQuestion } from "./choose.ts";
import { type Depth, exploreBeyond, filesSeenExploring } from "./deep.ts";
import type { Excerpt } from "./evidence/excerpts.ts";
import { evidencePages } from "./evidence/pages.ts";
import { readQuestion } from "./read.ts";
import type { Reading } from "./reading.ts";
import type { Explored, Findings } from "./record.ts";
import { verifyReading } from "./verify-reading.ts";

export interface Inquiry {
  intent: string;
  ranking: Ranking;
  also: string[];
  words?: string[];
  /** The most that the evidence may take. */
  contextTokens: number;
  depth?: Depth;
}

export interface Account {
  findings: Findings;
  usage: Usage;
  explored?: Explored;
}

/** With their instructions, the two requests stay under 35 KB. See docs/benchmarks.md for the verdicts. */
const CHOICE_BYTES = 8500;
const EVIDENCE_BYTES = 19_000;
const BYTES_PER_FILE_ASKED_FOR = 4000;

/** The two requests of a check, with the model's answers verified against the code. */
export async function askModel(
  model: Model,
  inquiry: Inquiry,
  controls: Controls,
): Promise<Account> {
  const { ranking, also, contextTokens, depth } = inquiry;
  const { index } = ranking.corpus;
  const { first, requests } = await prepare(model, inquiry);
  const indexed = counted(summarize(index).files, "file");
  notice(
    controls,
    `Indexed ${indexed}. About ${grouped(roundedTokens(requests))} tokens will go to ${model.name} at ${model.destination}, in two requests.`,
  );
  if (depth)
    notice(
      controls,
      `Between them it may explore for ${counted(depth.steps, "step")}. Each sends the excerpts again, with what its commands printed.`,
    );

  step(controls, "The model is choosing files");
  const choice = await model.ask(first, controls);
  const { question, excerpts } = await secondRequest(inquiry, choice.value);
  const files = excerpts.map(({ path }) => path);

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
  const met = trail ? filesSeenExploring(index.snapshot, trail, reading.value) : [];

  step(controls, "Checking the model's answer against the code");
  return {
    findings: await verifyReading(ranking.corpus, reading.value, {
      files: [...new Set([...files, ...met])],
      excerpts,
    }),
    usage: [choice.usage, trail?.usage ?? NO_USAGE, reading.usage].reduce(addUsage),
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
  inquiry: Inquiry,
): Promise<{ first: Question<Choice>; requests: PreviewedRequest[] }> {
  const { intent, ranking, words = [], contextTokens } = inquiry;
  const bytes = Math.min(CHOICE_BYTES, (contextTokens * BYTES_PER_TOKEN) / 2);
  const first = await chooseQuestion(intent, await withGuesses(ranking, words), bytes);
  const second = await secondRequest(inquiry, { files: [], words: [] });
  const requests = [await previewOf(first, model), await previewOf(second.question, model)];
  return { first, requests };
}

async function secondRequest(
  { intent, ranking, also, words = [], contextTokens }: Inquiry,
  choice: Choice,
): Promise<{ question: Question<Reading>; excerpts: Excerpt[] }> {
  const wanted = EVIDENCE_BYTES + also.length * BYTES_PER_FILE_ASKED_FOR;
  const { pages, excerpts } = await evidencePages(ranking, {
    words: [...words, ...choice.words],
    chosen: choice.files,
    required: also,
    pageSizes: [Math.min(wanted, contextTokens * BYTES_PER_TOKEN)],
  });
  return { question: readQuestion(intent, pages[0]!), excerpts };
}
