const PAST = String.raw`log|shortlog|blame|annotate|rev-list|reflog|whatchanged|bisect|show(?![^|;&]*:)`;
const ASKS_FOR_HISTORY = new RegExp(
  String.raw`\bgit(?:\s+-[Cc]\s+\S+|\s+-\S+)*\s+(?:${PAST})(?![\w-])|\bgit\b[^|;&]*\bHEAD[~^]`,
);

/** The sandbox's copy has no history, so such a command prints nothing, which would read as "it never happened". */
export function asksForHistory(command: string | string[]): boolean {
  return ASKS_FOR_HISTORY.test([command].flat().join(" "));
}

export const NO_HISTORY_NOTE =
  "This copy has one commit and none of the repository's history, so git shows nothing of the past here.";
