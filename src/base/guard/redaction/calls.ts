// Well-known functions that take a secret by position.

import { quotedAt } from "./names/quoted.ts";
import { endOfMatch, matchesOf, regex, type Span } from "./scanning.ts";
import { isArgumentSecret } from "./values.ts";

/**
 * How each function's name ends, by the place of its secret among the arguments.
 * Found from the bracket, as one character is quicker to search for than many words.
 */
const FUNCTIONS = [
  /bcrypt\.hash(?:Sync|pw)?|password_hash|Hash::make|(?:make_|hash_?)[Pp]assword|generate_password_hash|[Pp]asswordEncoder(?:\(\))?\.encode|\bcrypt|Fernet|SecretKeySpec|SymmetricSecurityKey|hmacShaKeyFor|HMAC\d{3}|hmac\.new|\bStripe|otp\.[HT]OTP|cookieParser|NewCookieStore|\b(?:red|redis|jedis)[.:]auth/,
  /auth ?= ?|[Bb]asic_?[Aa]uth\w{0,10}|DigestAuth|NetworkCredential|(?:Password|Plain|AWS|AwsBasic|Basic)Credentials?(?:\.create)?|PasswordAuthentication(?:Token)?|Credentials\.basic|AuthTokens\.basic|NewStaticCredentials\w{0,8}|UserPassword|\.login|\.authenticate|jwt\.(?:sign|verify|encode|decode)|JWT(?:\.|::)(?:en|de)code|WiFi\.(?:begin|softAP)|createHmac|algoliasearch|\btwilio(?:["']\))?|(?:[Ss]tore|\bks)\.(?:load|getKey)/,
  /[Gg]etConnection|new PDO|mysqli?(?:_connect)?|PlainAuth|ldap_bind|ftp_login|hash_hmac|new Sequelize|DBI->connect|create_(?:super)?user|ClientSecretCredential/,
].map((names) => regex("g")`\((?<=${names}\()`);

const NESTED =
  /"[^"\n]{0,300}"|'[^'\n]{0,300}'|\([^()]{0,200}\)|\{[^{}]{0,200}\}|\[[^[\]]{0,200}\]/;
const ARGUMENT = regex("y")`(?:${NESTED}|[^,"'(){}[\]]){1,120},`;

export function findCallSecrets(text: string): Span[] {
  if (!text.includes("(")) return [];
  return FUNCTIONS.flatMap((calls, place) =>
    matchesOf(calls, text).flatMap((call) => {
      const secret = literalArgument(text, call.index + call[0].length, place);
      return secret && isArgumentSecret(text.slice(secret.start, secret.end)) ? [secret] : [];
    }),
  );
}

function literalArgument(text: string, at: number, place: number): Span | undefined {
  if (place === 0)
    return quotedAt(
      text,
      endOfMatch(/\s{0,80}(?:\[\]byte\(|Encoding\.\w{1,8}\.GetBytes\()?/y, text, at) ?? at,
    );
  const next = endOfMatch(ARGUMENT, text, at);
  return next === undefined ? undefined : literalArgument(text, next, place - 1);
}
