import { regex } from "./scanning.ts";
import { looksChosen, looksLikePassword } from "./values.ts";

interface SecretContext {
  /** A quick test of the whole text, which spares most texts compiling and running the pattern. */
  needs: RegExp;
  /** Its only group is the secret. */
  pattern: RegExp;
  /** Where the place alone is not proof enough. */
  confirm?: (value: string) => boolean;
}

const re = regex();

const USER = /[^\s:/"'`<>]{0,128}/;
/** People write `@` and `#` in passwords without escaping them, so the last `@` ends it. */
const PASSWORD = /[^\s/"`<>]{1,512}/;
/** `host:8080/@alice` is a port and a path. With any other start, a slash is in the password. */
const PASSWORD_WITH_SLASH = /(?!\d+\/|[$%{])[\w+/=-]{1,128}/;
const EXAMPLE_LOGIN = /(?:user(?:name)?)?:password@/;
const ARGUMENT = /(?<=")[^"\n]{1,256}|(?<=')[^'\n]{1,256}|[^\s"'`;|]{1,256}/;

const ECHO = /(?:echo(?: -[ne]{1,2})?|printf(?: ["']?%s(?:\\n)?["']?)?) ["']?/;
const READS_SECRET =
  /--(?:password-stdin|with-token|passphrase-fd|stdin)|chpasswd|sudo -k?S|\b(?:smb|vnc|ht|sasl)?passwd2?\b|kinit|cryptsetup|secrets? (?:create|set|put|versions add)|vault login/;
const PIPED_TO_READER = re`\|(?:[^\n|]|(?<=[\\|])\n){0,200}?(?!chpasswd)${READS_SECRET}`;
const SAVED_AS_SECRET =
  /> ?[\w./~$-]{0,80}(?:[_./-]pass|password|secret|token)[\w./-]{0,40}(?<!\.(?:log|ya?ml|json|env))(?:\s|$)/;

const PASSWORD_ELSEWHERE =
  /密[码碼]|パスワード|비밀번호|[Пп]ароль|[Cc]ontrase[ñn]a|[Ww]achtwoord|[Hh]as[łl]o|[Mm]ot[ _]?[Dd]e[ _]?[Pp]asse/;
/** A whole word, and so no call or member, less the mark that ends its sentence. */
const BARE_WORD = /[\w!@#%^&*+-]{6,256}(?![\w!@#%^&*+(-]|\.\w)/;

export const SECRET_CONTEXTS: Record<string, SecretContext> = {
  // Addresses and headers
  "scheme://user:password@host": {
    needs: /@/,
    pattern: re`:\\?/\\?/(?!${EXAMPLE_LOGIN})${USER}:(${PASSWORD}|${PASSWORD_WITH_SLASH})(?=@[\w[$%{/<(])`,
  },
  "scheme://token@host": {
    needs: /:\/\//,
    pattern: /:\/\/([A-Za-z\d]{20,256})(?=(?::|:x-oauth-basic)?@\w)/,
    confirm: looksLikePassword,
  },
  "jdbc:oracle:thin:user/password@host": {
    needs: /:oracle:/,
    pattern: re`:oracle:\w{1,8}:\w{1,128}/(${PASSWORD})(?=@)`,
  },
  "user:password@tcp(host)": {
    needs: /@tcp\(|@unix\(/,
    pattern: /@(?:tcp|unix)\((?<=\w:([^\s:"'`]{1,128})@\w+\()/,
  },
  "a signed address": {
    needs: /sig=|-Signature=/,
    pattern: /[?&;](?:sig|X-Amz-Signature|X-Goog-Signature)=([\w%+/=-]{20,})/,
  },
  "Authorization: Scheme credentials": {
    needs: /uthorization/,
    pattern:
      /uthorization["'\]]{0,2}[ :=>,]{1,5}["'`]?(?:[Bb]earer|[Bb]asic|[Tt]oken|Bot) ([\w.~+/=-]{6,})/,
    confirm: (value) => !/^(?:header|token|scheme|auth[a-z]*|credential)s?\.?$/i.test(value),
  },
  "Bearer token": {
    needs: /Bearer /,
    pattern: /Bearer ([\w.~+/=-]{11,}[\w=])/,
    confirm: looksLikePassword,
  },
  "Basic credentials": {
    needs: /Basic /,
    pattern: /Basic ([A-Za-z\d+/]{8,}={0,2})/,
    confirm: (value) => /^[ -~]+:[ -~]*$/.test(Buffer.from(value, "base64").toString("latin1")),
  },
  "btoa('user:PASSWORD'), for a Basic header": {
    needs: /Basic /,
    pattern:
      /\((?<=(?:btoa|Buffer\.from|64_?encode|encode64|GetBytes)\()b?["'][\w.@-]{1,80}:([^\s"']{1,256})["']/,
  },
  "Cookie: sessionid=TOKEN": {
    needs: /Cookie: /,
    pattern: /=(?<=Cookie: [^\n]{0,300}(?:sess(?:ion)?_?(?:id)?|sid|token)=)([\w%.+/=-]{16,2048})/i,
    confirm: looksLikePassword,
  },
  'setValue("secret", forHTTPHeaderField: "X-API-Key")': {
    needs: /", for/,
    pattern: /"([^"\n]{1,256})", for\w{3,20}: "[\w-]{0,40}(?:key|token|password|secret)"/i,
  },

  // SQL
  "IDENTIFIED BY 'password'": {
    needs: /IDENTIFIED|identified/,
    pattern: re`(?:IDENTIFIED(?: WITH \w{1,40})? BY(?: PASSWORD)?|identified(?: with \w{1,40})? by(?= '))\s{1,40}["']?(${ARGUMENT})`,
    confirm: (value) => !/^(?:RANDOM|VALUES)$/.test(value),
  },
  "SET PASSWORD FOR user = 'password'": {
    needs: /SET PASSWORD/,
    pattern: /SET PASSWORD FOR \S{1,120} ?= ?(?:PASSWORD\()?'([^'\n]{1,256})/,
  },

  // Shells
  "echo PASSWORD | tool --password-stdin": {
    needs: /echo |printf /,
    pattern: re`${ECHO}(${ARGUMENT})["']?(?:\s|\\\n){0,80}(?:${PIPED_TO_READER}|${SAVED_AS_SECRET})`,
  },
  "echo user:PASSWORD | chpasswd": {
    needs: /chpasswd|\| base64/,
    pattern: re`${ECHO}[^\s:]{1,80}:([^\n"'|]{0,255}[^\s"'|])["']? ?\|[^\n|]{0,80}(?:chpasswd|base64)`,
  },
  "tool --password-stdin <<< PASSWORD": {
    needs: /<<</,
    pattern: re`<<<(?<=${READS_SECRET}[^\n|]{0,120}) ?["']?(${ARGUMENT})`,
  },
  "tool --password-stdin <<EOF": {
    needs: /<</,
    pattern: re`<<-? ?["']?[A-Z]{2,20}\b[^\n]{0,160}\n(?<=${READS_SECRET}[^\n]{0,120}\n)[ \t]{0,80}(\S{1,256})\n`,
  },
  "ConvertTo-SecureString PASSWORD": {
    needs: /ConvertTo-/,
    pattern: re`ConvertTo-SecureString(?: -(?:String|AsPlainText|Force)){0,3} ["']?(?![-(])(${ARGUMENT})`,
  },
  "'password' | ConvertTo-SecureString": {
    needs: /ConvertTo-/,
    pattern: /["']([^"'\n]{1,256})["'] ?\| ?ConvertTo-SecureString/,
  },
  "net user name PASSWORD /add": {
    needs: /net use/,
    pattern: re`\bnet use(?:r| \w:)? \S{1,120} ["']?(${ARGUMENT})["']? /`,
    confirm: looksLikePassword,
  },
  "net use share /user:name PASSWORD": {
    needs: /net use/,
    pattern: re`\bnet use [^\n]{1,160} /user:\S{1,80} ["']?(?![/*])(${ARGUMENT})`,
  },
  'expect "Password:", and send "PASSWORD"': {
    needs: /\bexpect/,
    pattern:
      /expect[( ][^\n]{0,60}?ass(?:word|phrase)[^\n]{0,40}?(?:\n[ \t]{0,80}|\{ ?)(?:\w{1,40}\.)?send(?:line)?(?: --)?[( ]["']([^\n"'\\]{1,256})/,
  },
  "a value that a CI log is to mask": {
    needs: /::add-mask/,
    pattern: /::add-mask::([^\s"']{1,256})/,
  },

  // Lists of logins, and servers' settings
  "a password's hash, as in htpasswd and /etc/shadow": {
    needs: /\$\w{1,8}\$/,
    pattern: /\$(?:2[abxy]\$\d\d|apr1|[156y]|argon2id?)\$([\w./$=,+]{22,})/,
  },
  "admin / PASSWORD": {
    needs: / \/ /,
    pattern:
      / \/ (?<=(?:\b(?:admin|root|user|demo|test|guest)|@[\w.]{1,40})[`*"']{0,2} \/ )[`*"']{0,2}([^\s`*"',)]{0,80}[\w!])/,
    confirm: looksLikePassword,
  },
  "Credentials: `user` / `PASSWORD`": {
    needs: /` ?\/ ?`/,
    pattern:
      /(?:[Cc]redentials|[Ll]og ?in(?: with| as)?)[:* ]{1,6}`[\w@.-]{1,80}` ?\/ ?`([^\s`]{1,80})`/,
  },
  "log in as root with PASSWORD": {
    needs: /(?:[Ll]og|[Ss]ign) ?in as /,
    pattern: re`in as \S{1,80} (?:with|using) ["'\x60]?(${BARE_WORD})`,
    confirm: looksChosen,
  },
  "demo creds: user:PASSWORD": {
    needs: /(?:reds|redentials|ogin): /,
    pattern: re`(?:reds|redentials|ogin): [\w.@-]{1,80}(?::| ?/ ?)(${BARE_WORD})`,
    confirm: looksChosen,
  },
  "the word for a password in another language": {
    needs: PASSWORD_ELSEWHERE,
    pattern: re`${PASSWORD_ELSEWHERE}["'\]*]{0,2} ?(?:=>|[:：=是为は]){1,2}\*{0,2} ?["'\x60]?(${BARE_WORD})`,
    confirm: looksLikePassword,
  },
  "`PASSWORD` as the password": {
    needs: / as (?:the |your )?password/,
    pattern: /[`"]([^\s`"]{1,80})[`"] as (?:the |your )?password/,
    confirm: looksLikePassword,
  },
  "the API key `KEY`": {
    needs: /API [Kk]ey /,
    pattern: /API [Kk]ey (?:is )?[`"'*]{0,2}([\w-]{16,256})/,
    confirm: looksLikePassword,
  },
  "admin:PASSWORD, in a list of users": {
    needs: /admin:|root:|auth\.users=/,
    pattern: /(?:(?:- ["']?|with `)(?:admin|root)|auth\.users=\w{1,80}):([^\s"'`]{1,256})/,
    confirm: looksLikePassword,
  },
  "BASIC_AUTH=user:PASSWORD": {
    needs: /(?:basic|http)_?(?:auth|Auth)|(?:BASIC|HTTP)_AUTH/,
    pattern: /(?:basic|http)_?auth(?:: |=)["']?[\w.@-]{1,80}:([^\s"':/][^\s"']{0,255})["']?$/im,
  },
  "a line of .netrc": {
    needs: /machine /,
    pattern: /machine \S{1,200}\s{1,20}login \S{1,80}\s{1,20}password ([^\s"']{1,256})/,
  },
  "a line of .pgpass": {
    needs: /:543|:6432:/,
    pattern: /:(?:543\d|6432):[\w*-]{1,80}:[\w*-]{1,80}:([^\s"']{1,256})/,
  },
  "an SNMP community": {
    needs: /community/,
    pattern: /^(?:r[ow]community6?|snmp-server community) (\S{1,256})/m,
  },
  "a Redis ACL": {
    needs: / >/,
    pattern: / on (?<=(?:\buser|SETUSER) \S{1,80} on )[^\n>]{0,80}>(\S{1,256})/,
  },
  "AUTH at Redis's prompt": {
    needs: /> (?:AUTH|auth) /,
    pattern: /(?:redis|:\d{4})> auth (?:\S{1,80} )?["']?([^\s"']{1,256})["']?$/im,
  },
  "Redis Sentinel": { needs: /sentinel auth/, pattern: /sentinel auth-pass \S{1,80} (\S{1,256})/ },
  HAProxy: { needs: /stats auth/, pattern: /stats auth [^\s:]{1,80}:(\S{1,256})/ },
};
