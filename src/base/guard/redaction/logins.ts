// Secrets that their place gives away: in an address, a header, a statement or a pipe.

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
const ARGUMENT = /(?<=")[^"\n]{1,256}|(?<=')[^'\n]{1,256}|[^\s"'`;|]{1,256}/;
const ARGUMENT_REST = /[^\n"'|]{0,255}[^\s"'|]/;
const ECHO = /(?:echo(?: -[ne]{1,2})?|printf(?: ["']?%s(?:\\n)?["']?)?) ["']?/;
const READS_SECRET =
  /--(?:password-stdin|with-token|passphrase-fd|stdin)|chpasswd|sudo -k?S|\b(?:smb|vnc|ht|sasl)?passwd2?\b|kinit|cryptsetup|secrets? (?:create|set|put|versions add)|vault login/;
const TO_SECRET_READER = regex()`\|(?:[^\n|]|(?<=[\\|])\n){0,200}?(?!chpasswd)${READS_SECRET}|> ?[\w./~$-]{0,80}(?:[_./-]pass|password|secret|token)[\w./-]{0,40}(?<!\.(?:log|ya?ml|json|env))(?:\s|$)`;

const LOGINS: Record<string, Login> = {
  "scheme://user:password@host": {
    pattern: regex("g")`:\\?/\\?/${USER}:(${PASSWORD}|${PASSWORD_WITH_SLASH})(?=@[\w[$%{/<(])`,
    confirm: (value) => value !== "password",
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
  "IDENTIFIED BY 'password'": {
    pattern: regex(
      "g",
    )`(?:IDENTIFIED(?: WITH \w{1,40})? BY(?: PASSWORD)?|identified(?: with \w{1,40})? by(?= ["']))\s{1,40}["']?(${ARGUMENT})`,
    confirm: (value) => !/^(?:RANDOM|VALUES|\?)$/.test(value),
  },
  "SET PASSWORD FOR user = 'password'": {
    pattern: /SET PASSWORD FOR \S{1,120} ?= ?(?:PASSWORD\()?'([^'\n]{1,256})/g,
  },
  "echo PASSWORD | tool --password-stdin": {
    pattern: regex("g")`${ECHO}(${ARGUMENT})(?=["']?(?:\s|\\\n){0,80}${TO_SECRET_READER})`,
  },
  "echo user:PASSWORD | chpasswd": {
    pattern: regex(
      "g",
    )`${ECHO}[^\s:]{1,80}:(${ARGUMENT_REST})(?=["']? ?\|[^\n|]{0,80}(?:chpasswd|base64))`,
  },
  "tool --password-stdin <<< PASSWORD": {
    pattern: regex("g")`<<<(?<=${READS_SECRET}[^\n|]{0,120}) ?["']?(${ARGUMENT})`,
  },
  "tool --password-stdin <<EOF": {
    pattern: regex(
      "g",
    )`<<-? ?["']?[A-Z]{2,20}\b[^\n]{0,160}\n(?<=${READS_SECRET}[^\n]{0,120}\n)[ \t]{0,80}(\S{1,256})(?=\n)`,
  },
  "ConvertTo-SecureString PASSWORD": {
    pattern: regex(
      "g",
    )`ConvertTo-SecureString(?: -(?:String|AsPlainText|Force)){0,3} ["']?(?![-(])(${ARGUMENT})`,
  },
  "a shared access signature": {
    pattern: /[?&;](?:sig|X-Amz-Signature|X-Goog-Signature)=([\w%+/=-]{20,})/g,
  },
  "a password's hash, as in htpasswd and /etc/shadow": {
    pattern: /\$(?:2[abxy]\$\d\d|apr1|[156y]|argon2id?)\$([\w./$=,+]{22,})/g,
  },
  "admin / PASSWORD": {
    pattern:
      /\b(?:admin|root|user|demo|test|guest|@[\w.]{1,40})[`*"']{0,2} \/ [`*"']{0,2}([^\s`*"',)]{0,80}[\w!])/g,
    confirm: looksLikePassword,
  },
  "admin:PASSWORD, in a list of users": {
    pattern: /(?:- ["']?(?:admin|root)|auth\.users=\w{1,80}):([^\s"']{1,256})/g,
    confirm: looksLikePassword,
  },
  "net user name PASSWORD": {
    pattern: regex(
      "g",
    )`\bnet use(?:r| \w:)? (?=[^\n]{0,200} /)\S{1,120} ["']?(?!/)(${ARGUMENT})(?<!\\\\\S*)`,
    confirm: looksLikePassword,
  },
  "a value that a CI log is to mask": { pattern: /::add-mask::([^\s"']{1,256})/g },
  "a line of .netrc": {
    pattern: /\blogin \S{1,80}\s{1,20}password (?<=machine [^]{1,200})([^\s"']{1,256})/g,
  },
  "an SNMP community": { pattern: /^(?:r[ow]community6?|snmp-server community) (\S{1,256})/gm },
  "a Redis ACL": { pattern: /(?:\buser|SETUSER) \S{1,80} on [^\n>]{0,80}>(\S{1,256})/g },
  "sentinel auth-pass name PASSWORD": { pattern: /sentinel auth-pass \S{1,80} (\S{1,256})/g },
  "HAProxy's stats auth user:PASSWORD": { pattern: /stats auth [^\s:]{1,80}:(\S{1,256})/g },
  "a line of .pgpass": { pattern: /:(?:543\d|6432):[\w*-]{1,80}:[\w*-]{1,80}:([^\s"']{1,256})/g },
};

/** Found from the text after the secret, which is rarer. The secret ends where the match starts. */
const FOUND_FROM_BEHIND: Record<string, RegExp> = {
  "user:password@tcp(host)": /@(?:tcp|unix)\((?<=\w:([^\s:"'`]{1,128})@\w+\()/g,
  'setValue("secret", forHTTPHeaderField: "X-API-Key")':
    /", for\w{3,20}: "[\w-]{0,40}(?:key|token|password|secret)"(?<="([^"\n]{1,256})", \w+: "[\w-]+")/gi,
  "'password' | ConvertTo-SecureString":
    /["'] ?\| ?ConvertTo-SecureString(?<=["']([^"'\n]{1,256})["'] ?\| ?[\w-]+)/g,
};

export function findLogins(text: string): Span[] {
  const spans: Span[] = [];
  for (const { pattern, confirm } of Object.values(LOGINS)) {
    for (const match of matchesOf(pattern, text)) {
      const value = match[1] ?? "";
      if (!isStandIn(value) && (confirm?.(value) ?? true)) spans.push(spanOf(match, value.length));
    }
  }
  for (const pattern of Object.values(FOUND_FROM_BEHIND)) {
    for (const { index, 1: value = "" } of matchesOf(pattern, text))
      if (!isStandIn(value)) spans.push({ start: index - value.length, end: index });
  }
  return spans;
}
