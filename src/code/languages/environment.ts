/** Ways to read the environment that belong to no one language. Each finds names in capitals only. */

const NAME = String.raw`([A-Z][A-Z\d]*(?:_[A-Z\d]+)*)`;
/** `envOr`, `envint` and `get_env`, but nothing that sets a variable, and no `envelope`. */
const HELPER = String.raw`\b(?!\w{0,30}?(?:[sS]et|[pP]ut|[sS]tub|[dD]el|[rR]emove|[mM]ock|[iI]s[A-Z_]|with))\w{0,30}?(?:(?<![a-z])env|Env|getenv)(?!elop|o?y|is|s\b|iron(?!ment))\w{0,30}`;
const BY_HELPER = new RegExp(String.raw`${HELPER}!?[([ ]\s{0,20}["']${NAME}["'](?!\s*[+%.])`, "g");
/** A helper's indent, name and first parameter, and then its body. */
const HELPER_DEFINITION = new RegExp(
  String.raw`^([ \t]{0,16})(?:[\w()]{1,12} ){0,3}(?:def|fn|fun|func|function|const|static \w+) (${HELPER})(?: = )?\((?:[sS]tring )?(\w+).*(?:\n(?:\1[ \t{].*|[ \t]*$)){0,40}`,
  "gm",
);
const MAX_HELPERS = 20;
/** `env = options.env ?? process.env`, as a variable or as a parameter's default. */
const ALIAS =
  /\b(\w{1,40})(?:: [\w.]{1,40}(?:<[^<>\n]{1,60}>)?)? ?= ?(?:[\w.?]{1,60} (?:\?\?|\|\||or) )?(?:process\.env|os\.environ)\b(?!\??\.|\[)|\{ (env) \} (?:= process\b|from ["'](?:node:)?process["'])/g;
const MEMBER = new RegExp(
  String.raw`(?<![\w.$])(\w+)\??\.(?:get\(["'])?${NAME}\b(?!\(| ?=[^=])`,
  "g",
);
/** A struct's tag or a field's attribute. */
const BY_TAG = new RegExp(
  String.raw`[\x60 ]env(?:config)?:"${NAME}[",]|[(,]\s{0,20}env = "${NAME}"`,
  "g",
);
/** What the library that reads the tags is told to put in front of them. */
const TAG_PREFIX = /\b(?:PrefixLookuper\(|env\.Options\{[^{}]{0,200}\bPrefix: +)"(\w+)"/;
const VIPER_PREFIX = /\bSetEnvPrefix\("(\w+)"\)/;
const VIPER_KEY = /\bviper\.(?:Get\w*|IsSet)\("([\w.-]+)"\)/g;

/** Up to where the name starts. To set or delete a variable is not to look it up. */
const LOOK_UP = String.raw`\b(?:(?:[gG]etenv|LookupEnv|env::var(?:_os)?|environ\.get|ENV\.fetch|GetEnvironmentVariable)\(&?|(?<!delete |del os\.)(?:process\.env|environ|ENV)\[(?![^\]\n]{1,80}\] ?=[^=~]))`;
/** A look-up by a constant or a variable, with its name. */
const BY_KEY = new RegExp(
  String.raw`${LOOK_UP}(?:\w+(?:\.|::)){0,4}(\w+)(?=\s{0,20}[,)[\]]| as )`,
  "g",
);
/** A look-up by what a call returns, by a sum, or by a string with a hole in it. */
const BY_BUILT_NAME = new RegExp(
  String.raw`${LOOK_UP}(?:[\w.:$]{1,80}(?:!?\(| ?[+%]| \.)|[f$]?["'\x60]\w{0,80}(?:[{$#%]|["'] ?[+%.]))`,
  "g",
);
const CONSTANT = new RegExp(
  String.raw`\b(\w{1,80})(?:: [&\w' ]{1,20}| string)? {0,60}:?= ["']${NAME}["'](?! ?[+%])`,
  "g",
);
/** `EnvPort = "APP_PORT"` and `PORT_ENV = …`, but not `EnvProduction = "PRODUCTION"`. */
const NAMES_A_VARIABLE = /^(?:[eE]nv[A-Z_]|ENV_)|(?:Env(?:Var|Key)?|_ENV(?:_VAR|_KEY)?)$/;

/** The whole environment, unless it is only copied, printed or given to a command. */
const WHOLE =
  /\bos\.Environ\(\)(?<!(?:append\(|Env(?: =|:) {1,40})os\.Environ\(\))|(?<!assign|[cC]lone|log|stringify)\(\s*process\.env\s*[,)]/g;
const STARTS_PROGRAMS =
  /\b(?:exec\.C(?:md|ommand)|(?:syscall|unix)\.Exec|os\.StartProcess|child_process|execa\b)/;
/** Libraries that make a variable's name from that of a setting. */
const BY_BINDING =
  /\b(?:AutomaticEnv\(|envconfig\.(?:Must)?Process\(|env\.Provider\(|BaseSettings\):|from_prefixed_env\(|auto_envvar_prefix\b|AddEnvironmentVariables\(|SpringApplication\.run\(|(?<=@)Config(?:Mapping|Property|urationProperties)\b|Environment::with_prefix\(|Env::prefixed\(|envy::(?:from_env|prefixed)\b)/g;
const LISTED = /^[ \t]+["']([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)["'],/gm;
const KEY = String.raw`^[ \t]+["']?${NAME}["']?:\s+`;
/** A formatter may break a chain of calls before any dot. */
const DESCRIBED_KEY = new RegExp(String.raw`${KEY}(?:\{|\w+(?:\s*\.\w+){0,8}\()`, "gm");
/** `"HOST": getenv("DB_HOST")` shows that the file's keys name settings, and not variables. */
const SETTING_KEY = new RegExp(
  String.raw`${KEY}(?:\w+[.(]){0,3}(?:${LOOK_UP}|${HELPER}\()\s*["'](?!\1["'])[A-Z]`,
  "m",
);
const MIN_IN_TABLE = 3;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*|#(?!\[)|--).*/gm;

export interface Environment {
  named: string[];
  /** Names in a list or a table. They count as variables only if some code looks variables up by a computed name. */
  tabled: string[];
  readsByTable: boolean;
  /** It goes through the whole environment, other than to pass it on. */
  readsAll: boolean;
  /** It puts a name together before looking it up. */
  buildsNames: boolean;
  /** A library reads variables for it, under names that the code never spells. */
  bindsSettings: boolean;
  /** What it passes to a look-up in place of a string, but for a helper's parameter. Any file may define these. */
  keys: string[];
  /** Those whose value could be a variable's name. */
  constants: [key: string, name: string][];
}

/** `inCode` gives a pattern's matches outside strings and comments, where a parser can tell. */
export function environmentIn(
  text: string,
  inCode?: (pattern: RegExp) => RegExpExecArray[],
): Environment {
  // Offsets are kept, since `inCode` matches against the text.
  const code = text.replaceAll(COMMENT_LINE, ({ length }) => " ".repeat(length));
  const anywhere = (pattern: RegExp): RegExpExecArray[] => [...code.matchAll(pattern)];
  const matchesOf = inCode ?? anywhere;
  const lookUps = matchesOf(BY_KEY);
  const isInHelper = helperTest(code);
  const keys = namesIn(lookUps.filter((lookUp) => !isInHelper(lookUp)));
  const buildsNames = matchesOf(BY_BUILT_NAME).length > 0;
  const tables = (SETTING_KEY.test(code) ? [LISTED] : [LISTED, DESCRIBED_KEY])
    .map((pattern) => namesIn(anywhere(pattern)))
    .filter(({ length }) => length >= MIN_IN_TABLE);
  const readsAll =
    matchesOf(WHOLE).length > 0 && (tables.length > 0 || !STARTS_PROGRAMS.test(code));
  const readsByTable =
    readsAll || buildsNames || namesIn(lookUps).some((key) => /^[a-z_]/.test(key));
  const isAllSpelled = lookUps.length > 0 && keys.length === 0 && !readsAll;
  const constants = matchesOf(CONSTANT).map(([, key, name]): [string, string] => [key!, name!]);
  const declared = constants.flatMap(([key, name]) =>
    NAMES_A_VARIABLE.test(key) && name.includes("_") ? name : [],
  );
  const bindsSettings = matchesOf(BY_BINDING).length > 0;
  const prefix = TAG_PREFIX.exec(code)?.[1] ?? "";
  return {
    named: [
      ...namesIn(matchesOf(BY_HELPER)),
      ...readThroughAliases(matchesOf),
      ...namesIn(anywhere(BY_TAG)).map((name) => prefix + name),
      ...(bindsSettings ? boundByViper(code) : []),
    ],
    tabled: [...(isAllSpelled ? [] : tables.flat()), ...declared],
    readsByTable,
    readsAll,
    buildsNames,
    bindsSettings,
    keys,
    constants,
  };
}

function namesIn(matches: readonly RegExpExecArray[]): string[] {
  return [...new Set(matches.map((match) => match.findLast(Boolean)!))];
}

/** Tells whether a look-up is of a helper's parameter, where each call in the file spells its name out. */
function helperTest(code: string): (lookUp: RegExpExecArray) => boolean {
  const helpers = [...code.matchAll(HELPER_DEFINITION)].slice(0, MAX_HELPERS);
  const holds = (helper: RegExpExecArray, { index }: RegExpExecArray): boolean =>
    index >= helper.index && index < helper.index + helper[0].length;
  const spelled = helpers.filter(([, , name]) =>
    [...code.matchAll(new RegExp(String.raw`\b${name}\((?!\s*["']\w+["']\s*[,)])`, "g"))].every(
      (call) => helpers.some((helper) => holds(helper, call)),
    ),
  );
  return (lookUp) => spelled.some((helper) => helper[3] === lookUp[1] && holds(helper, lookUp));
}

function readThroughAliases(matchesOf: (pattern: RegExp) => RegExpExecArray[]): string[] {
  const aliases = new Set(namesIn(matchesOf(ALIAS)));
  if (aliases.size === 0) return [];
  return namesIn(matchesOf(MEMBER).filter(([, owner]) => aliases.has(owner!)));
}

/** Viper reads `log-level` from `PREFIX_LOG_LEVEL`, if it is told to replace the dash. */
function boundByViper(code: string): string[] {
  const prefix = VIPER_PREFIX.exec(code)?.[1];
  if (prefix === undefined) return [];
  const replaced = (mark: string): string => (code.includes(`"${mark}", "_"`) ? "_" : mark);
  return namesIn([...code.matchAll(VIPER_KEY)]).map((key) =>
    `${prefix}_${key.replaceAll(/[.-]/g, replaced)}`.toUpperCase(),
  );
}
