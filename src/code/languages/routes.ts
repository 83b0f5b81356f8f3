const VERB = "get|post|put|patch|delete|head|options|any|all";
/** Excludes HTTP clients, whose calls look like route registrations. */
const CLIENT = String.raw`(?![\w.$]{0,40}?(?:axios|[cC]lient|[rR]equests?|\$http|fetch|cy)\.)`;
const BY_PATH = String.raw`${CLIENT}(?:[\w$.]{1,60}(?:\.|::|->)|\.)?(?:(?:map)?(?:${VERB})|route|handle(?:func)?|mount|group|live|forward)[( ]\s{0,40}["'\x60](?:[A-Z]{3,7} )?\/[^"'\x60\n]{0,200}["'\x60](?:,| do\b| =>|\) ?\{)`;
const BY_FRAMEWORK = String.raw`(?:re_)?path\(\s{0,40}r?["'][^"'\n]{0,200}["'],|resources? :\w|Route::\w+\(`;
const ROUTE = new RegExp(String.raw`^[ \t]*(?:${BY_PATH}|${BY_FRAMEWORK})`, "gim");
const MIN_IN_TABLE = 4;

/** The line on which each route is named, if the file registers enough of them to be a table. */
export function routeLinesIn(text: string): number[] {
  let [line, counted] = [1, 0];
  const lines = Array.from(text.matchAll(ROUTE), (match) => {
    for (const end = match.index + match[0].length; counted < end; counted++)
      if (text[counted] === "\n") line++;
    return line;
  });
  return lines.length >= MIN_IN_TABLE ? lines : [];
}
