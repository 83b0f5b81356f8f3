// The ways in which a name is given a value. Every pattern is sticky, and bounded in length.

import { anyOf, regex } from "./scanning.ts";
import type { Bar } from "./secret-names.ts";

export interface Binding {
  /** What leads from the end of the name to the start of the value. */
  link: RegExp;
  /** What has to come just before the name. */
  lead?: RegExp;
  /** Where an unquoted value ends. Left out, the value has to be quoted. */
  bare?: "as_syntax_says" | "word" | "element" | "brace";
  /** Set where the form is weak evidence, so that the value has to make up for it. */
  bar?: Bar;
}

const sticky = regex("y");

const GAP = /[ \t]{0,80}/;
const BREAK = /[ \t]{0,80}(?:\\?\n[ \t]{0,80})?/;
const QUOTE = /\\?["'`]/;
/** What may close around a name: `"password"`, `["password"]`, `**Password**`. */
const CLOSE = regex()`${QUOTE}?(?:\]|\*\*)?`;

const OPERATOR = /=>|:=|(?:\?\??|\|\|)?=(?![=~])|:(?!:|\/\/)|<-/;
const TYPE = anyOf([
  /[?!]?: ?[\w&.<>[\]|?' ]{1,40}?/, // password: Optional[str]
  / (?:As )?[Ss]tring/, // Go and Visual Basic
  /\[\d{0,4}\]/, // char password[]
  / \{ get;(?: \w{1,8};)? \}/, // a C# property
]);
const ASSIGN = regex()`${CLOSE}(?:${TYPE}${GAP}=(?![=>])|${GAP}${OPERATOR})`;

const OR_ELSE = /\|\||\?\?|\?:|or (?!`)|\.(?:unwrap_or|orElse|getOrElse)\(/;
const EXPRESSION = /[\w$.?:]{1,60}(?:[([][\w"' .$]{0,60}[)\]])?/;
const DEFAULT_LABEL = /(?:default\w{0,5} ?[=:] ?)?/;
const LOOKUP = /(?:[Ee]nv\w{0,12}|get|fetch|config|str|[Gg]et(?:Property|String|OrDefault))\(/;
const STORE =
  /(?:define|put\w{0,8}|[Ss]et\w{0,16}|[Aa]dd(?:Header)?|append|header|String(?:Var)?)\(/;
/** Calls that only change a literal's type. */
const WRAPPER =
  /(?:new )?(?:\[\]byte|Some|Secret\w{0,6}|String(?:::from)?|Buffer\.from|bytes|str)?\(/;

export const BINDINGS: Record<string, Binding> = {
  "${PASSWORD:-value}": { lead: /(?<=\$\{)/y, link: /:?[-=]|:(?![?+])/y, bare: "brace" },
  "<password>value</password>": {
    lead: /(?<=<(?:\w{1,20}:)?)/y,
    link: /(?: [^<>\n]{0,120})?>/y,
    bare: "element",
  },
  '<entry key="password">value</entry>': {
    lead: /(?<=(?<!param )(?:name|key)=")/y,
    link: /"[^<>\n]{0,80}>/y,
    bare: "element",
  },
  '<add key="password" value="value">, and name and value in YAML or JSON': {
    lead: /(?<=(?:[Nn]ame|[Kk]ey)"? ?[:=] ?["']?)/y,
    link: sticky`${QUOTE}?,?(?: \w{1,20}="\w{0,20}")?${BREAK}"?[Vv]alue"? ?[:=]${GAP}`,
    bare: "as_syntax_says",
  },
  'variable "password" { default = "value" }': {
    lead: /(?<=variable ")/y,
    link: /" \{[^{}]{0,200}?default {0,20}= /y,
  },
  'password = env.X || "value"': {
    link: sticky`${ASSIGN}${BREAK}${EXPRESSION}${BREAK}${OR_ELSE}${BREAK}`,
  },
  'password = getenv("X", "value")': {
    link: sticky`${ASSIGN}${GAP}[\w.]{0,30}${LOOKUP}${BREAK}["'][\w.]{1,60}["'],${BREAK}${DEFAULT_LABEL}`,
  },
  'password = Field(default="value")': {
    link: sticky`${ASSIGN}${GAP}[\w.]{1,30}\(default ?[=:] ?`,
  },
  'password = Secret("value")': { link: sticky`${ASSIGN}${GAP}${WRAPPER}${BREAK}` },
  'api_keys = ["value"]': { link: sticky`${ASSIGN}${GAP}\[${BREAK}`, bar: "password_like" },
  "password = value": { link: sticky`${ASSIGN}${GAP}`, bare: "as_syntax_says" },
  'env.PASSWORD || "value"': { link: sticky`${CLOSE}\)?${BREAK}${OR_ELSE}${BREAK}` },
  'define("PASSWORD", "value"), get("PASSWORD", "value")': {
    lead: sticky`(?<=(?:${LOOKUP}|${STORE})${BREAK}${QUOTE})`,
    link: sticky`${QUOTE},${BREAK}${DEFAULT_LABEL}`,
  },
  'setPassword("value"), .password("value")': {
    lead: /(?=[\w.]{0,60}?(?:\b(?:[Ss]et|[Ww]ith)[A-Z_]\w{1,40}|\.[a-z]\w{1,20})\()/y,
    link: sticky`\(${BREAK}`,
  },
  'password == "value"': { link: sticky`${CLOSE}(?: ?[=!]==? ?|\.equals\()`, bar: "password_like" },
  "--password value": {
    lead: /(?=--[a-z])/y,
    link: / (?![-<[])|["'], ?(?=["'][^-])/y,
    bare: "word",
  },
  "ENV PASSWORD value": {
    lead: /(?<=^(?:ENV|setenv|set -g?x) )/my,
    link: / {1,40}/y,
    bare: "word",
  },
  '#define PASSWORD "value", storePassword "value"': {
    lead: /(?<=(?:^|#define|WITH|ENCRYPTED|LOGIN|with)[ \t]{0,80})/my,
    link: /(?<!\bpass)[ \t]{1,40}(?=["'])/y,
  },
  "the password is value, requirepass value": {
    link: /(?: is | to |(?<=password|requirepass) )(?=["'`]?\w)/iy,
    bare: "word",
    bar: "password_like",
  },
};
