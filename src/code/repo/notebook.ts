const DROPPED_KEY = /"(?:outputs|attachments|metadata)"\s*:\s*(?=[[{])/g;

/** A notebook's JSON with outputs, attachments and metadata emptied. Every line stays in place. */
export function withoutOutputs(notebook: string): string {
  let kept = "";
  let from = 0;
  const keys = new RegExp(DROPPED_KEY);
  while (keys.test(notebook)) {
    const open = keys.lastIndex;
    const close = closingBracket(notebook, open);
    kept +=
      notebook.slice(from, open + 1) + notebook.slice(open + 1, close).replaceAll(/[^\n]+/g, "");
    from = keys.lastIndex = close;
  }
  return kept + notebook.slice(from);
}

function closingBracket(json: string, open: number): number {
  let depth = 0;
  let inString = false;
  for (let at = open; at < json.length; at++) {
    const character = json[at];
    if (character === "\\") at++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === "[" || character === "{") depth++;
    else if ((character === "]" || character === "}") && --depth === 0) return at;
  }
  return json.length;
}
