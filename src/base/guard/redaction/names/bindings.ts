// The ways in which a name is given a value. Every pattern is sticky, and bounded in length.

import { anyOf, regex } from "../scanning.ts";
import type { Syntax } from "../syntax.ts";
import type { Bar } from "./secret-names.ts";

export interface Binding {
  /** What leads from the end of the name to the start of the value. */
  link: RegExp;
  /** The one syntax that has this form. */
  only?: Syntax;
  /** What has to come just before the name. */
  lead?: RegExp;
  /** Where an unquoted value ends. Left out, the value has to be quoted. */
  bare?: "as_syntax_says" | "word" | "item" | "element" | "brace";
  /** Set where the form is weak evidence, so that the value has to make up for it. */
  bar?: Bar;
}

const sticky = regex("y");

const GAP = /[ \t]{0,80}/;
const BREAK = /[ \t]{0,80}(?:\\?\n[ \t]{0,80})?/;
const QUOTE = /\\?["'`]/;
/** What may close around a name: `"password"`, `["password"]`, `**Password**`. */
const CLOSE = regex()`${QUOTE}?(?:\]|\*\*|__|<\/(?:b|strong|code)>)?`;

const OPERATOR =
  /=>|:=|(?:\?\??|\|\||\+)?=(?![=~])|[:：](?!:|\/\/)(?:(?:\*\*?|__?|<\/(?:b|strong)>)(?= ))?|<-/;
const TYPE = anyOf([
  /[?!]?: ?[\w&.<>[\]|?' ]{1,40}?/, // password: Optional[str]
  / (?:As )?[Ss]tring/, // Go and Visual Basic
  /\[\d{0,4}\]/, // char password[]
  / \{ get;(?: \w{1,8};)? \}/, // a C# property
]);
const ASSIGN = regex()`${CLOSE}(?:${TYPE}${GAP}=(?![=>])|${GAP}${OPERATOR})`;

const OR_ELSE =
  /\|\||\?\?|\?:|or (?!`)|\.(?:unwrap_or|orElse|getOrElse)\(|\.unwrap_or_else\(\|_?\| /;
const EXPRESSION = /[\w$.?:]{1,60}(?:[([][\w"' .$]{0,60}[)\]])?/;
const BLOCK = / ?\{\s{0,80}| do\s{1,80}/;
const DEFAULT_LABEL = /(?:default\w{0,5} ?[=:] ?)?/;
const LOOKUP =
  /(?:[Ee]nv\w{0,16}|get|fetch|config|str|[Gg]et(?:Property|String|OrDefault|Value(?:<string>)?))\(/;
const STORE =
  /(?:define|put\w{0,8}|[Ss]et\w{0,20}|[Aa]dd(?:Header|Parameter|Property)?|with\w{0,12}|append|header|option|property|String(?:Var)?)\(/;
/** Calls that only change a literal's type. */
const WRAPPER =
  /(?:new )?(?:\[\]byte|Some|Secret\w{0,6}(?:::(?:new|from))?|(?:pulumi\.)?secret|sensitive|String(?:::from)?|Buffer\.from|bytes|str|base64encode|b64decode|atob|btoa|Encoding\.\w{1,8}\.GetBytes|TextEncoder\(\)\.encode)?\(/;

const OF_WHAT = / (?:for|of)(?: [\w@.`-]{1,40}){1,4}/;
/** One quoted word that ends its phrase. In "the password `min_length` option" it is a name. */
const QUOTED_LAST =
  /[`"'“][a-z][a-z-]{4,60}[`"'”](?:[.,;)\n]|$| (?:and|when|to|for|at|on|in|if|by)\b)/;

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
  'password: {{ .Values.x | default "value" }}': {
    link: sticky`${ASSIGN}${GAP}["']?\{\{-? ?(?:[^{}\n]{0,120}?\b(?:default|d)[ (]|(?=["']))`,
  },
  'ENV.fetch("PASSWORD") { "value" }': { link: sticky`${QUOTE}\)${BLOCK}` },
  'password = ENV.fetch("X") { "value" }': {
    link: sticky`${ASSIGN}${GAP}(?:<%= )?${EXPRESSION}${BLOCK}`,
  },
  "<b>Password:</b> value": {
    link: /(?::<\/(?:b|strong)>|<\/(?:b|strong)>:) (?:<code>)?/y,
    bare: "element",
    bar: "password_like",
  },
  "<key>password</key><string>value</string>": {
    lead: /(?<=<key>)/y,
    link: /<\/key>\s{0,80}<string>/y,
    bare: "element",
  },
  "<string>password</string><string>value</string>": {
    link: /<\/string>\s{0,80}<string>/y,
    bare: "element",
    bar: "password_like",
  },
  'secrets["mail"] = "value"': {
    link: /(?:["']\])?\[["'][\w.-]{1,40}["']\] = /y,
    bar: "password_like",
  },
  "Password (staging): value": {
    only: "prose",
    link: /\*{0,2}(?: \([^()\n]{1,30}\)\*{0,2}:\*{0,2}|::| [–—](?= `)) /y,
    bare: "as_syntax_says",
  },
  "<td>Password</td><td>value</td>": {
    link: /:?<\/(?:t[dh]|dt)>\s{0,80}<[td]d>(?:<code>)?/y,
    bare: "element",
    bar: "password_like",
  },
  'user, password = "name", "value"': {
    lead: /(?<=^[ \t]{0,80}\w{1,40}, )/my,
    link: / :?= ["'][^"'\n]{0,80}["'], /y,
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
  'string password{"value"}': { link: /\{(?=")/y },
  "password = value": { link: sticky`${ASSIGN}${GAP}`, bare: "as_syntax_says" },
  'env.PASSWORD || "value"': { link: sticky`${CLOSE}\)?${BREAK}${OR_ELSE}${BREAK}` },
  'define("PASSWORD", "value"), get("PASSWORD", "value")': {
    lead: sticky`(?<=(?:${LOOKUP}|${STORE})${BREAK}${QUOTE})(?!-)`,
    link: sticky`${QUOTE},${BREAK}${DEFAULT_LABEL}`,
  },
  'setPassword("value"), .password("value")': {
    lead: /(?=[\w.]{0,60}?(?:\b(?:[Ss]et|[Ww]ith)[A-Z_]\w{1,40}|\.\w{0,20}(?:[Pp]ass|[Ss]ecret|[Tt]oken|[Kk]ey|[Pp]wd)\w{0,10})\()/y,
    link: sticky`\(${BREAK}`,
  },
  'password == "value"': { link: sticky`${CLOSE}(?: ?[=!]==? ?|\.equals\()`, bar: "password_like" },
  "requirepass value": {
    only: "settings",
    lead: /(?<=^[ \t]{0,80}(?:\w{1,20} {1,40}){0,2})/my,
    link: /[ \t]{1,40}(?=(?:"[^"\n]{1,256}"|'[^'\n]{1,256}'|[^\s=:{]\S{0,256});?[ \t]{0,80}(?:#|$))/my,
    bare: "item",
  },
  "d-i passwd/root-password password value, for debconf": {
    lead: /(?<=\w\/[\w/-]{0,60})/y,
    link: / password /y,
    bare: "item",
  },
  "--password value": {
    lead: /(?<![\w)\]])(?=--?[A-Za-z])/y,
    link: /(?: {1,8}| \\\n[ \t]{0,80})(?![-<[\\])|["'],\s{0,80}(?=["'][^-])/y,
    bare: "word",
  },
  "--password and value, as two items of a YAML list": {
    lead: /(?<=[-[,] ?["']?)(?=--?[A-Za-z])/y,
    link: /["']?(?:\n[ \t]{0,80}(?:#[^\n]{0,120}\n[ \t]{0,80})?- |, )(?!["']?-)/y,
    bare: "item",
  },
  '{password, "value"} in Erlang, :password "value" in Clojure, set(PASSWORD "value") in CMake': {
    lead: /(?<=\{|(?<![\w:]):|\bset\(|\(def )/y,
    link: /(?:(?<=\{\w{1,40}),)? {1,40}(?=(?:<<)?")/y,
  },
  'buildConfigField "String", "API_KEY", "value"': {
    lead: /(?<="[Ss]tring", ["'])/y,
    link: /["'], (?:["'](?=\\?"))?/y,
  },
  "ENV PASSWORD value": {
    lead: /(?<=(?:^[ \t]{0,80}(?:ENV|setenv|setx|set -g?x)|(?:config|configure|variables) set|git config(?: --global)?) [\w./:@-]{0,80})/my,
    link: / {1,40}(?:\\\n[ \t]{0,80})?/y,
    bare: "word",
  },
  '#define PASSWORD "value", storePassword "value"': {
    lead: /(?<=(?:^|#define|WITH|ENCRYPTED|LOGIN|SUPERUSER|CREATEDB|with|login|encrypted|(?:USER|ROLE|user|role) \S{1,60})[ \t]{0,80})/my,
    link: /(?<!\bpass)[ \t]{1,40}(?=["'])/y,
  },
  'the password is `value`, with password "value"': {
    only: "prose",
    lead: /(?<=\b(?:[Tt]he|with|and|[Dd]efault|[Aa]dmin|root) )(?=[Pp]ass(?:word|phrase))/y,
    link: sticky`(?:${OF_WHAT}? (?:is|was):?| to)? (?=${QUOTED_LAST})`,
  },
  "Password for the database: value": {
    only: "prose",
    lead: /(?<=^(?:[-*] )?\*{0,2})(?=Password)/my,
    link: sticky`${OF_WHAT}\*{0,2}:\*{0,2} `,
    bare: "as_syntax_says",
  },
  "the password is value": {
    link: regex(
      "iy",
    )`(?:${OF_WHAT}?(?: (?:is|was):?|:) | to | [-–—] |(?<=password|\bpw|requirepass|masterauth) )(?=["'\x60]?\w)`,
    bare: "word",
    bar: "password_like",
  },
};
