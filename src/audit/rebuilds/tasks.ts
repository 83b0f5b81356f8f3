import { oneLine } from "../../base/text/phrases.ts";
import type { FileClaim } from "../files/file-claims.ts";
import type { Claims, Said } from "../reading/claims.ts";
import { isHedged, moodOf } from "../reading/clause.ts";
import { is, isPunctuation, type Token } from "../reading/sentences.ts";

/** A sentence that sets out to build something. */
export interface Task extends Said {
  text: string;
  /** Its words after the verb, without paths and code. */
  about: string;
}

const BUILDS = /^(?:build|implement|write|develop|create|introduce|add|provide|design)$/;
const CAPABILITY = /^(?:that|which|support|ability|way|feature|mechanism|system|service|step)$/;
const CHORE =
  /^(?:tests?|testing|specs?|coverage|docs?|documentation|readme|changelog|changeset|comments?|migration|fixtures?|assertions?|regression|notes?|examples?|section|requirements?|scenarios?|entry|benchmarks?|cases?)$/;

/** The tasks that could rebuild something. One that names the code it builds on knows of that code. */
export function buildingTasks({ sentences }: Claims, files: readonly FileClaim[]): Task[] {
  const aware = new Set(
    files
      .filter(({ state, action }) => state === "present" && action !== "create")
      .map(({ sentence }) => sentence),
  );
  return sentences.flatMap((said) => {
    const { tokens, text } = said.sentence;
    const at = tokens.findIndex(
      (token, place) => isBuilding(token) && moodOf(tokens, place) === "order",
    );
    if (at < 0 || said.isDone || said.isHedged || aware.has(said.sentence) || isHedged(tokens, at))
      return [];
    // A scenario's title tells what a user does.
    if (tokens[0]!.word === "scenario") return [];
    const opens =
      tokens
        .slice(0, at)
        .every(
          (token) =>
            is(token, "lead") || isPunctuation(token) || /^(?:need|to|going)$/.test(token.word),
        ) ||
      (isPunctuation(tokens[at - 1]) && tokens[at - 1]!.word !== ",");
    const rest = tokens.slice(at + 1);
    // "Add a column" adds to what is there, and "Build the app" compiles it.
    const isCapability =
      tokens[at]!.word === "add"
        ? rest.slice(0, 5).some(({ word }) => CAPABILITY.test(word))
        : `${tokens[at]!.word} ${rest[0]?.word}` !== "build the" ||
          rest.some(({ word }) => CAPABILITY.test(word));
    if (!isCapability) return [];
    if (
      !opens ||
      rest.slice(0, 5).some(({ word }) => CHORE.test(word)) ||
      tokens.some((token) => is(token, "existing", "already") || token.verb === "reuse")
    )
      return [];
    return {
      ...said,
      text: oneLine(text.replaceAll("**", "")),
      about: rest.map(({ word }) => word || ",").join(" "),
    };
  });
}

function isBuilding({ word, verb, isForeign }: Token): boolean {
  return BUILDS.test(word) || (isForeign === true && (verb === "build" || verb === "create"));
}
