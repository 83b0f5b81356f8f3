// Secrets that their place gives away: in an address, a header or a client's command line.

import { matchesOf, regex, type Span, spanOf } from "./scanning.ts";
import { isStandIn, looksLikePassword } from "./values.ts";

interface Login {
  /** Ends with the secret, in its only group. */
  pattern: RegExp;
  /** Where the place alone is not proof enough. */
  confirm?: (value: string) => boolean;
}

const USER = /[^\s:/"'`<>]{0,128}/;
/** People write `@` and `#` in passwords without escaping them, so the last `@` ends it. */
const PASSWORD = /[^\s/"`<>]{1,512}/;
/** `host:8080/@alice` is a port and a path. With any other start, a slash is in the password. */
const PASSWORD_WITH_SLASH = /(?!\d+\/|[$%{])[\w+/=-]{1,128}/;
const ARGUMENT = /(?<=")[^"\n]{1,256}|(?<=')[^'\n]{1,256}|[^\s"'`]+/;
const SAME_COMMAND = /(?:[^\n|;]|(?<=\\)\n){0,200}?/;
/** Found from the bracket, as one character is quicker to search for than five words. */
const USER_AND_PASSWORD_CALL = /\((?<=(?:auth=|BasicAuth|DigestAuth|NetworkCredential|\.login)\()/;

const LOGINS: Record<string, Login> = {
  "scheme://user:password@host": {
    pattern: regex("g")`:\\?/\\?/${USER}:(${PASSWORD}|${PASSWORD_WITH_SLASH})(?=@[\w[$%{/<(])`,
  },
  "scheme://token@host": {
    pattern: /:\/\/([A-Za-z\d]{20,256})(?=(?::|:x-oauth-basic)?@\w)/g,
    confirm: looksLikePassword,
  },
  "jdbc:oracle:thin:user/password@host": {
    pattern: regex("g")`:oracle:\w{1,8}:\w{1,128}/(${PASSWORD})(?=@)`,
  },
  "Authorization: Scheme credentials": {
    pattern:
      /uthorization["'\]]{0,2}[ :=>,]{1,5}["'`]?(?:[Bb]earer|[Bb]asic|[Tt]oken|Bot) ([\w.~+/=-]{6,})/g,
    confirm: (value) => !/^(?:header|token|scheme|auth[a-z]*|credential)s?\.?$/i.test(value),
  },
  "Bearer token": {
    pattern: /Bearer ([\w.~+/=-]{11,}[\w=])/g,
    confirm: looksLikePassword,
  },
  "Basic credentials": {
    pattern: /Basic ([A-Za-z\d+/]{8,}={0,2})/g,
    confirm: (value) => /^[ -~]+:[ -~]*$/.test(Buffer.from(value, "base64").toString("latin1")),
  },
  "curl -u user:password": {
    pattern: regex("g")`curl${SAME_COMMAND} (?:-u|--user)[ =]?["']?${USER}:(${ARGUMENT})`,
    confirm: (value) => !/^(?:access_|api_)?(?:token|key|password)$/i.test(value),
  },
  "mysql -pPASSWORD": {
    pattern: regex("g")`mysql(?:dump|admin)?(?= -)${SAME_COMMAND} -p["']?(${ARGUMENT})`,
  },
  "docker login -p PASSWORD": {
    pattern: regex("g")`(?:docker login|sshpass)${SAME_COMMAND} -p ["']?(${ARGUMENT})`,
  },
  'auth=("user", "password")': {
    pattern: regex("g")`${USER_AND_PASSWORD_CALL}[^,()\n]{1,80}, ?["']([^"'\n]{1,256})(?=["']\))`,
  },
  "IDENTIFIED BY 'password'": {
    pattern: /(?:IDENTIFIED(?: WITH \w{1,40})? BY|identified by) '([^'\n]+)(?=')/g,
  },
};

/** `user:password@tcp(host)`, as Go's MySQL driver takes it. Found from its end, which is rare. */
const GO_DSN = regex("g")`@(?:tcp|unix)\((?<=\w:([^\s:"'\x60]{1,128})@\w+\()`;

export function findLogins(text: string): Span[] {
  const spans: Span[] = [];
  for (const { pattern, confirm } of Object.values(LOGINS)) {
    for (const match of matchesOf(pattern, text)) {
      const value = match[1] ?? "";
      if (!isStandIn(value) && (confirm?.(value) ?? true)) spans.push(spanOf(match, value.length));
    }
  }
  for (const { index, 1: value = "" } of matchesOf(GO_DSN, text)) {
    if (!isStandIn(value)) spans.push({ start: index - value.length, end: index });
  }
  return spans;
}
