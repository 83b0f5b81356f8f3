// Secrets whose own name is harmless, but whose document, sibling or parent marks them as secret.

import { HINT } from "../names/secret-names.ts";
import { regex, type Span } from "../scanning.ts";
import type { Syntax } from "../syntax.ts";
import { readBrackets } from "./brackets.ts";
import { inSecretDocuments } from "./by-document.ts";
import { underTellingParents } from "./by-parent.ts";
import { besideTellingSibling } from "./by-sibling.ts";
import { entriesOf, type Entry } from "./entry.ts";
import { readIni } from "./ini.ts";
import { readXml } from "./xml.ts";
import { readYaml } from "./yaml.ts";

const TELLING_NAME = /(?:pass(?:word|wd)?|secret|token|key|credential|jwt)\w{0,20}["']?/;
const ASSIGNED = /(?:: [\w<>[\], ]{1,40})? ?(?::=|=>?|:)\s{0,40}/;
const COLLECTION = /[[(]|[\w.<>[\], ]{0,40}(?:\{|(?:of|list|array|dict|set)\()/;
const VALUE_FIELD = /\b(?:value|key)["']? ?(?:=>?|:) ?["']|stringData/;
/** Most source has no telling name on a collection and no field for a value, and is passed over. */
const MAY_NEST_A_SECRET = regex("i")`${TELLING_NAME}${ASSIGNED}${COLLECTION}|${VALUE_FIELD}`;
const MAY_TELL = regex("i")`${HINT}|sensitive|secure|noecho|masked|stringData`;
const KUBERNETES_SECRET = /[Kk]ind["']?: {0,20}["']?Secret/;

export function findStructuredSecrets(text: string, syntax: Syntax): Span[] {
  return readStructure(text, syntax).flatMap((tree) => {
    const parents = entriesOf(tree).filter(({ children }) => children.length > 0);
    return [
      ...inSecretDocuments(parents, text),
      ...parents.flatMap((parent) => besideTellingSibling(parent, text, syntax)),
      ...underTellingParents(parents, text, syntax),
    ];
  });
}

/** The trees that the text holds. Prose and scripts may quote any format, so each is tried. */
function readStructure(text: string, syntax: Syntax): Entry[] {
  const isCode = syntax === "code";
  const hasSecretKind = KUBERNETES_SECRET.test(text);
  if (!hasSecretKind && (syntax === "catalogue" || (!isCode && !MAY_TELL.test(text)))) return [];
  const mayBeSettings = !isCode && syntax !== "data";
  return [
    (mayBeSettings || hasSecretKind) && readYaml(text),
    mayBeSettings && readIni(text),
    (!isCode || hasSecretKind || MAY_NEST_A_SECRET.test(text)) && readBrackets(text),
    (!isCode || text.startsWith("<?xml")) && /<\/|\/>/.test(text) && readXml(text),
  ].filter((tree) => tree !== false);
}
