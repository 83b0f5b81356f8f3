// Secrets are put together at run time, so that no scanner finds one in this repository.

/** Gives that many characters of an alphabet. */
export type Fill = (alphabet: string, length: number) => string;

const cycle: Fill = (alphabet, length) =>
  Array.from({ length }, (_, at) => alphabet[(at * 7) % alphabet.length]).join("");

export const mixed = (length: number) => cycle("aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0x", length);

const [LETTERS, DIGITS] = ["abcdefghijklmnopqrstuvwxyz", "0123456789"];

/** One token of each service, in the shape that the service gives it. */
export function tokensOf(fill: Fill): [service: string, token: string][] {
  const any = (length: number) => fill(`${DIGITS}${LETTERS}${LETTERS.toUpperCase()}`, length);
  const upper = (length: number) => fill(`234567${LETTERS.toUpperCase()}`, length);
  const lower = (length: number) => fill(`${DIGITS}${LETTERS}`, length);
  const hex = (length: number) => fill(`${DIGITS}abcdef`, length);
  const digits = (length: number) => fill(DIGITS, length);
  return Object.entries({
    "1Password": ["ops_", "eyJ", any(80)],
    Adobe: ["p8", "e-", any(32)],
    age: ["AGE-SECRET-", "KEY-1", upper(58)],
    Airtable: ["pat", any(14), ".", hex(64)],
    Alibaba: ["LT", "AI", any(20)],
    Anthropic: ["sk-", "ant-api03-", any(93), "AA"],
    Atlassian: ["ATA", "TT3", any(180)],
    Authress: ["sc", "_", any(12), ".", any(4), ".acc", "-", lower(12), ".", any(64)],
    "AWS Bedrock": ["AB", "SK", any(110)],
    AWS: ["AK", "IA", upper(16)],
    "Azure AD": [any(3), "8Q", "~", any(34)],
    Brevo: ["xkey", "sib-", hex(64), "-", any(16)],
    Buildkite: ["bk", "ua_", hex(40)],
    CircleCI: ["CCI", "PAT_", any(22), "_", hex(40)],
    ClickHouse: ["4b", "1d", "X", any(37)],
    Clojars: ["CLO", "JARS_", hex(60)],
    Cloudflare: ["cf", "ut_", any(48)],
    "crates.io": ["cio", any(32)],
    Databricks: ["da", "pi", hex(32)],
    "Defined Networking": ["dn", "key-", upper(26), "-", upper(52)],
    DigitalOcean: ["dop", "_v1_", hex(64)],
    Discord: ["M", any(23), ".", any(6), ".", any(27)],
    "Docker Hub": ["dckr", "_pat_", any(27)],
    Doppler: ["dp", ".pt.", any(43)],
    Dropbox: ["sl", ".", any(135)],
    Duffel: ["duffel", "_live_", any(43)],
    Dynatrace: ["dt0", "c01.", upper(24), ".", upper(64)],
    EasyPost: ["EZ", "AK", any(54)],
    Facebook: ["EA", "A", any(150)],
    Figma: ["fig", "d_", any(40)],
    Flutterwave: ["FLW", "SECK-", hex(32), "-X"],
    "Fly.io": ["fo", "1_", any(43)],
    "Frame.io": ["fio", "-u-", any(64)],
    "GitHub, fine-grained": ["github", "_pat_", any(22), "_", any(59)],
    GitHub: ["gh", "p_", any(36)],
    GitLab: ["gl", "pat-", any(20)],
    "Google OAuth": ["GOC", "SPX-", any(28)],
    Google: ["AI", "za", any(35)],
    Grafana: ["gl", "sa_", any(32), "_", hex(8)],
    Groq: ["gs", "k_", any(52)],
    Harness: ["pat", ".", any(22), ".", hex(24), ".", any(20)],
    Heroku: ["HR", "KU-", any(60)],
    "Hugging Face": ["hf", "_", any(34)],
    Infracost: ["ic", "o-", any(32)],
    Intra42: ["s-s4", "t2ud-", hex(64)],
    JFrog: ["AK", "Cp", any(69)],
    JWT: ["ey", "J", any(30), ".ey", "J", any(50), ".", any(43)],
    LangSmith: ["lsv2", "_pt_", hex(32), "_", hex(10)],
    Linear: ["lin", "_api_", any(40)],
    Mailchimp: [hex(32), "-us", "12"],
    Mailgun: ["key", "-", hex(32)],
    Mapbox: ["sk", ".ey", "J", any(60), ".", any(22)],
    MaxMind: [any(6), "_", any(29), "_m", "mk"],
    Netlify: ["nf", "p_", any(36)],
    "New Relic": ["NR", "AK-", upper(27)],
    Notion: ["nt", "n_", any(46)],
    npm: ["np", "m_", any(36)],
    NuGet: ["oy", "2", lower(43)],
    Octopus: ["AP", "I-", upper(26)],
    OpenAI: ["sk-", "proj-", any(120)],
    OpenRouter: ["sk-", "or-v1-", hex(64)],
    OpenShift: ["sha", "256~", any(43)],
    Perplexity: ["pp", "lx-", any(48)],
    PlanetScale: ["pscale", "_tkn_", any(43)],
    Postman: ["PM", "AK-", hex(24), "-", hex(34)],
    Prefect: ["pn", "u_", any(36)],
    Pulumi: ["pu", "l-", hex(40)],
    PyPI: ["pypi", "-AgEI", any(80)],
    ReadMe: ["rd", "me_", lower(70)],
    Replicate: ["r8", "_", any(37)],
    RubyGems: ["ruby", "gems_", hex(48)],
    Scalingo: ["tk-", "us-", any(48)],
    SendGrid: ["SG", ".", any(22), ".", any(43)],
    Sentry: ["sntry", "u_", hex(64)],
    SettleMint: ["sm_", "pat_", any(16)],
    Shippo: ["shippo", "_live_", hex(40)],
    Shopify: ["shp", "at_", hex(32)],
    Slack: ["xo", "xb-", digits(12), "-", any(24)],
    SonarQube: ["sq", "u_", hex(40)],
    Sourcegraph: ["sg", "p_", hex(16), "_", hex(40)],
    Square: ["sq0", "atp-", any(22)],
    Stripe: ["sk", "_live_", any(24)],
    Supabase: ["sb", "p_", hex(40)],
    Tailscale: ["ts", "key-auth-", any(40)],
    Telegram: [digits(10), ":A", "A", any(33)],
    "Terraform Cloud": [any(14), ".atlas", "v1.", any(67)],
    Twilio: ["S", "K", hex(32)],
    Vault: ["hv", "s.", any(90)],
    Vercel: ["vc", "p_", any(56)],
    xAI: ["xa", "i-", any(80)],
    Yandex: ["AQ", "VN", any(36)],
  }).map(([service, parts]) => [service, parts.join("")]);
}

export const TOKENS = tokensOf(cycle);

export const KEY_BODY = [`MII${mixed(61)}`, `${mixed(30)}+/${mixed(32)}`, "Qm9keQ=="];

/** The lines of a PEM file. */
export function pem(kind = "RSA PRIVATE KEY") {
  return [`-----BEGIN ${kind}-----`, ...KEY_BODY, `-----END ${kind}-----`];
}
