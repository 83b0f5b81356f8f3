import { anyOf, matchesOf, regex, type Span, spanOf } from "./scanning.ts";

/**
 * Tokens that their own shape gives away, wherever they stand. Each begins a word.
 * A run that can fail after it has started is bounded, which keeps the search linear.
 */
const TOKENS: Record<string, RegExp> = {
  "1Password": /ops_eyJ[\w+/=-]{40,}|A3-[A-Z\d]{6}(?:-[A-Z\d]{5,11}){4,5}/,
  Adobe: /p8e-[\w-]{32}/,
  age: /AGE-SECRET-KEY-1[A-Z\d]{50,}/,
  Airtable: /pat[A-Za-z\d]{14}\.[a-f\d]{64}/,
  "Alibaba Cloud": /LTAI[A-Za-z\d]{12,24}\b/,
  Atlassian: /AT[AC]TT3[\w=-]{40,}/,
  AWS: /A(?:KIA|SIA|BIA|CCA|3T[A-Z\d])[A-Z\d]{16}\b/,
  "AWS Bedrock": /(?:ABSK|bedrock-api-key-)[A-Za-z\d+/=]{60,}/,
  Authress: /(?:sc|ext|scauth|authress)_\w{5,30}\.\w{4,6}\.acc[_-][\w-]{10,32}\.[\w+/=-]{30,}/,
  "Azure AD": /[\w.]{3}\dQ~[\w~.-]{31,34}/,
  Brevo: /x(?:key|smtp)sib-[\w-]{40,}/,
  Buildkite: /bk[ua]a_[a-f\d]{40}/,
  CircleCI: /CCI(?:PAT|PRJ)_\w{40,}/,
  ClickHouse: /4b1d(?=[a-z\d]{0,37}[A-Z])[A-Za-z\d]{38}\b/,
  Clojars: /CLOJARS_[A-Za-z\d]{60}/,
  Cloudflare: /cf(?:k|ut|at)_[A-Za-z\d]{40,}|v1\.0-[a-f\d]{24}-[a-f\d]{100,}/,
  "crates.io": /cio(?=[A-Za-z]{0,31}\d)[A-Za-z\d]{32}\b/,
  Databricks: /dapi[a-f\d]{32}/,
  "Defined Networking": /dnkey-[\w=-]{70,}/,
  DigitalOcean: /do[opr]_v1_[a-f\d]{64}/,
  Discord: /[MNO][A-Za-z\d]{23,25}\.[\w-]{6}\.(?=[\w-]{0,37}\d)[\w-]{27,}/,
  "Docker Hub": /dckr_[po]at_[\w-]{20,}/,
  Doppler: /dp\.(?:pt|st|sa|ct)\.[\w.-]{40,}/,
  Dropbox: /sl\.(?:u\.)?[\w-]{100,}/,
  Duffel: /duffel_(?:test|live)_[\w=-]{40,}/,
  Dynatrace: /dt0[a-z]\d\d\.\w{24}\.\w{64}/,
  EasyPost: /EZ[AT]K[A-Za-z\d]{54}/,
  Facebook: /EAA[A-Za-z\d]{90,400}(?![\w+/=])/,
  Figma: /figd_[\w-]{30,}/,
  Flutterwave: /FLWSECK(?:_TEST)?-[\w-]{12,}/,
  "Fly.io": /f(?:o1|m[12][ar]?)_[\w+/=-]{40,}/,
  "Frame.io": /fio-u-[\w=-]{64}/,
  GitHub: /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{30,}/,
  GitLab: /gl(?:pat|dt|rt|ptt|cbt|oas|soat|ft|ffct|imt|agent)-[\w.-]{19,}[\w-]|GR1348941[\w-]{20,}/,
  Google: /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{20,}|1\/\/0[\w-]{40,}/,
  Grafana: /gl(?:c|sa)_[\w+/=]{32,}|eyJrIjoi[A-Za-z\d+/=]{60,}/,
  Groq: /gsk_[A-Za-z\d]{40,}/,
  Harness: /[ps]at\.[\w-]{22}\.\w{24}\.\w{20}/,
  "HashiCorp Vault": /hv[sbr]\.[\w-]{24,}/,
  Heroku: /HRKU-[\w-]{30,}/,
  "Hugging Face": /(?:hf|api_org)_[A-Za-z\d]{30,}/,
  Infracost: /ico-[A-Za-z\d]{32}\b/,
  Intra42: /s-s4t2(?:ud|af)-[a-f\d]{64}/,
  JFrog: /(?:AKCp|cmVmd)[A-Za-z\d]{59,}/,
  JWT: /eyJ\w{8,}\.[\w-]{8,}(?:\.[\w-]*){1,3}/,
  "JWT in Base64": /ZXlK[A-Za-z\d+/=]{80,}/,
  LangSmith: /lsv2_(?:pt|sk)_\w{32,}/,
  Linear: /lin_(?:api|oauth)_[A-Za-z\d]{32,}/,
  Mailchimp: /[a-f\d]{32}-us\d{1,2}\b/,
  Mailgun: /key-[a-f\d]{32}\b/,
  Mapbox: /sk\.eyJ[\w.-]{30,}/,
  MaxMind: /[A-Za-z\d]{6}_[A-Za-z\d]{29}_mmk/,
  Netlify: /nfp_[A-Za-z\d]{30,}/,
  "New Relic": /NR(?:AK|II|AA)-[\w-]{27,}/,
  Notion: /(?:ntn|secret)_[A-Za-z\d]{40,}/,
  npm: /npm_[A-Za-z\d]{30,}/,
  NuGet: /oy2[a-z\d]{43}\b/,
  Octopus: /API-[A-Z\d]{26,32}\b/,
  OpenShift: /sha256~[\w-]{43}/,
  "OpenAI, Anthropic, OpenRouter":
    /sk-(?=[\w-]{0,60}[A-Za-z\d]{12})(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}/,
  "PEM in Base64": /LS0tLS1CRUdJTi[A-Za-z\d+/=]{40,}/,
  Perplexity: /pplx-[A-Za-z\d]{40,}/,
  PlanetScale: /pscale_(?:tkn|pw|oauth)_[\w=-]{30,}/,
  Postman: /PMAK-[a-f\d-]{50,}/,
  Prefect: /pn[ub]_[A-Za-z\d]{36}/,
  Pulumi: /pul-[a-f\d]{40}/,
  PyPI: /pypi-Ag[\w-]{40,}/,
  ReadMe: /rdme_[a-z\d]{70}/,
  Replicate: /r8_[A-Za-z\d]{36,}/,
  RubyGems: /rubygems_[a-f\d]{48}/,
  Scalingo: /tk-us-[\w-]{48}/,
  SendGrid: /SG\.[\w-]{16,32}\.[\w-]{30,}/,
  Sentry: /sntry[su]_[\w+/=]{40,}/,
  SettleMint: /sm_[aps]at_[A-Za-z\d]{16}/,
  Shippo: /shippo_(?:live|test)_[a-fA-F\d]{40}/,
  Shopify: /shp(?:at|ca|pa|ss)_[a-fA-F\d]{32}/,
  Slack: /x(?:ox[abeoprs]|app)-\d[\w-]{10,}/,
  SonarQube: /sq[apu]_[a-f\d]{40}/,
  Sourcegraph: /sgp_(?:\w{5,16}_)?[a-fA-F\d]{40}/,
  Square: /sq0(?:atp|csp)-[\w-]{22,}/,
  Stripe: /[sr]k_(?:live|test|prod)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/=]{24,}/,
  Supabase: /sbp_[a-f\d]{40}|sb_secret_[\w-]{20,}/,
  Tailscale: /tskey-[\w-]{20,}/,
  Telegram: /(?:bot)?\d{8,10}:AA[\w-]{30,}/,
  "Terraform Cloud": /[A-Za-z\d]{14}\.atlasv1\.[\w=-]{50,}/,
  Twilio: /SK[a-f\d]{32}\b/,
  Vercel: /vc[piark]_[A-Za-z\d]{24,}/,
  xAI: /xai-[A-Za-z\d]{60,}/,
  Yandex: /AQVN[\w-]{35,38}\b|t1\.[\w-]{20,200}={0,2}\.[\w-]{86}/,
};

/** Addresses whose path is the secret. The host stays, since it says what the code talks to. */
const WEBHOOKS: Record<string, RegExp> = {
  Discord: /discord(?:app)?\.com\/api\/webhooks\//,
  Slack: /hooks\.slack\.com\/(?:services|workflows|triggers)\//,
  Teams: /office\.com\/webhook(?:b2)?\//,
  Zapier: /hooks\.zapier\.com\/hooks\/catch\//,
  Feishu: /open-apis\/bot\/v2\/hook\//,
};

/** Also after an escape, as in `"\nghp_…"` and `token%3Dghp_…`. */
const WORD_START = /\b(?:(?<=\\)[nt]|(?<=%)[23][\dA-F])?/;
/**
 * Every token is this long and few words are, so most words are never tried against the table.
 * Written out, as V8 runs that twice as fast as `{16}`.
 */
const LONG_ENOUGH = new RegExp(`(?=${String.raw`[\w.:+/=~-]`.repeat(16)})`);
const TOKEN = regex("g")`${WORD_START}${LONG_ENOUGH}(${anyOf(Object.values(TOKENS))})`;
const TOKEN_IN_NAME = regex("g")`(?<![A-Za-z\d])${LONG_ENOUGH}${anyOf(Object.values(TOKENS))}`;
const WEBHOOK = regex("g")`${anyOf(Object.values(WEBHOOKS))}([\w/@-]{12,})`;

export function findServiceTokens(text: string): Span[] {
  const webhooks = text.includes("hook") ? matchesOf(WEBHOOK, text) : [];
  const matches = [...matchesOf(TOKEN, text), ...webhooks];
  return matches.map((match) => spanOf(match, match[1]?.length));
}

export function findTokensInName(name: string): Span[] {
  return matchesOf(TOKEN_IN_NAME, name).map((match) => spanOf(match));
}
