/** Ways to read the environment that belong to no one language. Each finds names in capitals only. */

const NAME = String.raw`([A-Z][A-Z\d]*(?:_[A-Z\d]+)*)`;
/** `envOr`, `envint` and `get_env`, but nothing that sets a variable, and no `envelope`. */
const HELPER = String.raw`\b(?!\w{0,30}?(?:[sS]et|[pP]ut|[sS]tub|[dD]el|[rR]emove|[mM]ock|[iI]s[A-Z_]|with))\w{0,30}?(?:(?<![a-z])env|Env|getenv)(?!elop|o?y|is|s\b|iron(?!ment))\w{0,30}`;
const BY_HELPER = new RegExp(String.raw`${HELPER}!?[([ ]\s{0,20}["']${NAME}["'](?!\s*[+%.])`, "g");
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
/** The variable of a loop or of its callback, and one that is given to a look-up or a helper. */
const LOOPED =
  /(?:\bfor(?:each)? \(?(?:(?:const|let|var|[sS]tring|_,) )?[[(&]?|\.(?:map|flatMap|forEach|each|filter|find|some|every)(?:\(\(?\[?|(?:\(| do | ?\{ ?)\|))(\w+)/g;
const GIVEN = new RegExp(String.raw`(?:${LOOK_UP}|${HELPER}\()(\w+)(?=[,)\]]| as )`, "g");
const CONSTANT = new RegExp(
  String.raw`\b(\w{1,80})(?:: [&\w' ]{1,20}| string)? {0,60}:?= ["']${NAME}["'](?! ?[+%])`,
  "g",
);
/** `EnvPort = "APP_PORT"` and `PORT_ENV = …`, but not `EnvProduction = "PRODUCTION"`. */
const NAMES_A_VARIABLE = /^(?:[eE]nv[A-Z_]|ENV_)|(?:Env(?:Var|Key)?|_ENV(?:_VAR|_KEY)?)$/;

/** The whole environment, unless it is only copied, printed or given to a command. */
const WHOLE =
  /\bos\.Environ\(\)(?<!(?:append\(|Env(?: =|:) {1,40})os\.Environ\(\))|(?<!assign|[cC]lone|log|stringify)\(\s*process\.env\s*[,)]/g;
/** Libraries that make a variable's name from that of a setting. */
const BY_BINDING =
  /\b(?:AutomaticEnv\(|envconfig\.(?:Must)?Process\(|env\.Provider\(|BaseSettings\):|from_prefixed_env\(|auto_envvar_prefix\b|AddEnvironmentVariables\(|SpringApplication\.run\(|(?<=@)Config(?:Mapping|Property|urationProperties)\b|Environment::with_prefix\(|Env::prefixed\(|envy::(?:from_env|prefixed)\b)/g;
const LISTED = /^[ \t]+["']([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)["'],/gm;
const KEY = String.raw`^[ \t]+["']?${NAME}["']?:\s+`;
/** A formatter may break a chain of calls before any dot. */
const DESCRIBED_KEY = new RegExp(String.raw`${KEY}(?:\{|\w+(?:\s*\.\w+){0,8}\()`, "gm");
/** `"HOST": getenv("DB_HOST")` names a setting, and so may the keys around it. */
const SETTING_KEY = new RegExp(
  String.raw`${KEY}(?:\w+[.(]){0,3}(?:${LOOK_UP}|${HELPER}\()\s*["'](?!\1["'])[A-Z]`,
  "gm",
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
  /** Its tables include one that describes each name, as a schema does. */
  hasSchema: boolean;
  /** Whatever the other files hold, it may read names that are not given here. */
  hidesNames: boolean;
  /** What it passes to a look-up in place of a string. Any file may define these. */
  keys: string[];
  /** Those whose value could be a variable's name. */
  constants: [key: string, name: string][];
}

/** `inCode` gives a pattern's matches outside strings and comments, where a parser can tell. */
export function environmentIn(
  text: string,
  inCode?: (pattern: RegExp) => RegExpExecArray[],
): Environment {
  const code = text.replaceAll(COMMENT_LINE, "");
  const anywhere = (pattern: RegExp): RegExpExecArray[] => [...code.matchAll(pattern)];
  const matchesOf = inCode ?? anywhere;
  const keys = namesIn(matchesOf(BY_KEY));
  const readsAll = matchesOf(WHOLE).length > 0;
  const settings = new Set(namesIn(anywhere(SETTING_KEY)));
  const tableOf = (pattern: RegExp): string[] => {
    const names = namesIn(anywhere(pattern));
    return names.length < MIN_IN_TABLE ? [] : names.filter((name) => !settings.has(name));
  };
  const schema = readsAll || settings.size === 0 ? tableOf(DESCRIBED_KEY) : [];
  const tables = [...tableOf(LISTED), ...schema];
  // A look-up that no loop feeds has nothing to do with the tables beside it.
  const isUnrelated = keys.length > 0 && !readsAll && !looksUpInLoop(matchesOf);
  const aliases = namesIn(matchesOf(ALIAS));
  // Scopes are not followed, and elsewhere in the file `config` may be anything.
  const clearAliases = new Set(aliases.filter((alias) => /env/i.test(alias)));
  const members = clearAliases.size > 0 ? matchesOf(MEMBER) : [];
  const constants = matchesOf(CONSTANT).map(([, key, name]): [string, string] => [key!, name!]);
  const declared = constants.flatMap(([key, name]) =>
    NAMES_A_VARIABLE.test(key) && name.includes("_") ? name : [],
  );
  const bindsSettings = matchesOf(BY_BINDING).length > 0;
  const prefix = TAG_PREFIX.exec(code)?.[1] ?? "";
  return {
    named: [
      ...namesIn(matchesOf(BY_HELPER)),
      ...namesIn(members.filter(([, owner]) => clearAliases.has(owner!))),
      ...namesIn(anywhere(BY_TAG)).map((name) => prefix + name),
      ...(bindsSettings ? boundByViper(code) : []),
    ],
    tabled: [...(isUnrelated ? [] : tables), ...declared],
    readsByTable: readsAll || keys.some((key) => /^[a-z_]/.test(key)),
    readsAll,
    hasSchema: !isUnrelated && schema.length > 0,
    hidesNames:
      bindsSettings ||
      matchesOf(BY_BUILT_NAME).length > 0 ||
      clearAliases.size < aliases.length ||
      (readsAll && settings.size > 0),
    keys,
    constants,
  };
}

function namesIn(matches: readonly RegExpExecArray[]): string[] {
  return [...new Set(matches.map((match) => match.findLast(Boolean)!))];
}

function looksUpInLoop(matchesOf: (pattern: RegExp) => RegExpExecArray[]): boolean {
  const looped = new Set(namesIn(matchesOf(LOOPED)));
  return namesIn(matchesOf(GIVEN)).some((name) => looped.has(name));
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
