// The words that stand around `password`, `token` or `key` in a name, by what they say about it.

import { wordSet } from "../../words.ts";

/** Before `key`: most keys are those of a map, and these are secret. */
export const SECRET_KEYS = wordSet(
  "api secret private access auth app application master license licence account client consumer",
  "subscription signing sign encryption encrypt decryption crypto cipher hmac aes jwt shared admin",
  "webhook fernet unseal gossip deploy nonce validation machine preshared security",
);

/** Before `key`: it is probably that service's API key. */
export const SERVICES = wordSet(
  "stripe paypal braintree adyen razorpay paystack plaid sendgrid mailgun mailchimp postmark resend",
  "twilio pusher slack openai anthropic gemini cohere deepl algolia meili typesense datadog",
  "honeycomb segment mixpanel amplitude pagerduty bugsnag aws azure cloudflare firebase supabase",
  "recaptcha captcha maps weather service server integration routing write ingest role in",
);

/** Before `key` or `secret`. */
export const NOT_SECRET = wordSet(
  "public pub publishable site", // made to be shown
  "cache storage sort primary foreign partition object translation idempotency", // keys of maps
  "existing external pull tls", // the names of Kubernetes Secrets
);

/** After the telling word, these leave its meaning as it is. */
export const NEUTRAL_WORDS = wordSet(
  "value string str text plain raw bytes b base hex hash confirmation confirm",
  "dev development test staging stage qa uat sandbox prod production live local default old new",
);

/** After the telling word, or below it, these name a fact about the secret. */
export const DESCRIPTIONS = wordSet(
  "name names id ids ref refs reference arn alias label labels annotations metadata namespace",
  "url uri urls endpoint host hostname server address domain port region route link redirect",
  "file files filename path paths dir directory folder location mount source target from env var",
  "environment variable field fields header param parameter attribute column table prefix suffix",
  "type types kind class mode method format encoding algorithm alg scheme strategy policy version",
  "provider driver backend engine store storage manager service handler helper command cmd script",
  "encoder hasher hashers validator validators generator factory filter parser model template view",
  "length len size count min max limit ttl timeout lifetime duration interval age days hours minutes",
  "seconds ms expiry expires expiration validity at date time rotation cost rounds strength usage",
  "enabled enable disabled required optional external create created managed changed updated reset",
  "pattern regex regexp rule rules chars description desc title message msg error hint help prompt",
  "placeholder tooltip icon color style input button form page screen event action status state",
  "user username login email owner issuer audience scope scopes subject realm role roles project",
  "image tag selector index authentication properties schema items permissions",
  "characters charset alphabet integrity checksum resolved resolution package comment note",
);

/** At the start, these name an action, a message or a switch: `resetPassword`, `invalid_token`. */
export const ABOUT_A_SECRET = wordSet(
  "reset forgot forgotten change changed update edit show hide toggle copy enter create generate",
  "delete remove revoke get is has use no need needs require requires allow include check",
  "invalid wrong incorrect missing empty expired bad weak error err msg label hint title",
);

/** The tokens of lexers, language models and design systems, and the passes of compilers. */
export const OTHER_SENSES = wordSet(
  "next prev previous current cur last first second start end open close left right begin",
  "lex lexer parser keyword operator expected comment block variable string name text type",
  "eos bos pad unk sep cls mask stop special design color theme cancellation injection",
  "max min input output total render shadow single multi low high band fastcgi uwsgi grpc",
);
