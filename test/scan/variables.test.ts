import { expect, test } from "vitest";
import { overviewOf } from "../../src/scan/overview/overview.ts";
import { scanOf } from "./scanning.ts";

const go = (body) => `package config\nfunc load() {\n${body}\n}\n`;
const SCHEMA = `z.object({
  HOST: z.string(),
  PORT: z.coerce
    .number(),
  SITE_URL: z
    // Where it is served.
    .string(),
}).parse(process.env);`;

test.each([
  [
    "a local wrapper",
    { "settings.py": 'A = envbool("DEBUG", "1")\nB = envelope("STAMP")\nC = environ["WSGI"]' },
    ["DEBUG"],
  ],
  [
    "a constant, of the file or of another",
    {
      "keys.py": 'TOKEN_KEY = "SHOP_TOKEN"\nMODE = "FAST"\nname = "LOCAL"',
      "app.py": 'PORT = "SHOP_PORT"\nos.getenv(PORT)\nos.environ[keys.TOKEN_KEY]\nos.getenv(name)',
    },
    ["SHOP_PORT", "SHOP_TOKEN"],
  ],
  [
    "constants that a helper beside them looks up",
    {
      "config/keys.go": 'package config\nconst (\n\tEnvPort = "SHOP_PORT"\n\tEnvLive = "LIVE"\n)',
      "config/parse.go": go("os.LookupEnv(name)"),
    },
    ["SHOP_PORT"],
  ],
  [
    "Viper's prefix",
    {
      "main.go": go(`viper.SetEnvPrefix("shop")
viper.SetEnvKeyReplacer(strings.NewReplacer("-", "_"))
viper.AutomaticEnv()
viper.GetString("log-level")`),
    },
    ["SHOP_LOG_LEVEL"],
  ],
  [
    "tags, with the prefix that their reader is given",
    {
      "main.go": `${go('envconfig.PrefixLookuper("SHOP_", os)')}type C struct {\n\tPort int \`env:"PORT"\`\n}`,
    },
    ["SHOP_PORT"],
  ],
  [
    "code, and not the templates that it writes",
    {
      "gen.ex": `defmodule Gen do
  def run, do: System.get_env("REAL")
  def long, do: """
    System.get_env("IN_HEREDOC")
    """
  def short, do: ~S|System.get_env("IN_SIGIL")|
end`,
      "gen.py": 'TEMPLATE = """\nenvint("IN_STRING")\n"""',
    },
    ["REAL"],
  ],
  [
    "settings, and not their keys",
    {
      "settings.py": `STORES = {
    "HOST": os.getenv("SHOP_HOST"),
    "POOL": {},
    "TLS": {},
    "RETRY": {},
}
os.getenv(prefix + "_FILE")`,
    },
    ["SHOP_HOST"],
  ],
  [
    "a helper's callers, and not the tables beside them",
    {
      "settings.py": `def envint(key):
    return int(os.getenv(key))
PORT = envint("SHOP_PORT")
METHODS = {
    "GET": {},
    "PUT": {},
    "POST": {},
}`,
    },
    ["SHOP_PORT"],
  ],
  [
    "a list that is given to a helper",
    {
      "settings.py": `def envint(key):
    return int(os.getenv(key))
LIMITS = [
    "MAX_A",
    "MAX_B",
    "MAX_C",
]
limits = [envint(limit) for limit in LIMITS]`,
    },
    ["MAX_A", "MAX_B", "MAX_C"],
  ],
  ["a schema, however it is wrapped", { "env.ts": SCHEMA }, ["HOST", "PORT", "SITE_URL"]],
  [
    "an alias",
    {
      "a.ts":
        "const env = given.env ?? process.env;\nenv.SHOP_A;\nenv.WRITTEN = 1;\nres.env.OTHER;",
      "b.ts":
        "function f(a: string, shopEnv: NodeJS.ProcessEnv = process.env) { shopEnv?.SHOP_B; a.B }",
      "c.js": 'import { env } from "node:process";\nenv.SHOP_C;',
      "d.py": 'shop_env = os.environ\nshop_env.get("SHOP_D")',
      "e.js": "const mode = process.env.mode;\nmode.FAST;\nenv.BINDING;",
    },
    ["SHOP_A", "SHOP_B", "SHOP_C", "SHOP_D", "mode"],
  ],
  [
    "Symfony's settings",
    {
      "app/config/shop.yml": `secret: "%env(SHOP_SECRET)%"
port: '%env(int:default:shop.port:SHOP_PORT)%'
# old: '%env(SHOP_OLD)%'`,
    },
    ["SHOP_PORT", "SHOP_SECRET"],
  ],
  [
    "Spring's settings",
    {
      "src/main/resources/application.properties": "a=${SHOP_URL}\nb=${shop.name}",
      "src/main/resources/application-live.yml": "port: ${SHOP_PORT:80}",
      "src/test/resources/application.yml": "port: ${STUB_PORT}",
      "other.yml": "port: ${OTHER}",
    },
    ["SHOP_PORT", "SHOP_URL"],
  ],
  [
    "Spring's settings, and not their comments or own properties",
    {
      "src/main/resources/application.properties":
        "HOME_DIR=/srv\nlog=${HOME_DIR}/${PID}\n! a=${RETIRED}\nSHOP_URL=${SHOP_URL:none}",
      "src/main/resources/application.yml": "shop:\n  SHOP_KEY: a\nkey:\n  !!str ${SHOP_KEY}",
    },
    ["SHOP_KEY", "SHOP_URL"],
  ],
  [
    "Rails' settings",
    {
      "config/queue.yml": `url: <%= ENV["SHOP_URL"] %>
size: <%= Integer(ENV.fetch("SHOP_POOL") { 5 }) %>
note: set ENV["PROSE"]`,
    },
    ["SHOP_POOL", "SHOP_URL"],
  ],
])("finds variables through %s", async (_, files, names) => {
  const { env_vars } = await scanOf(files);
  expect(env_vars?.items.map(({ name }) => name).toSorted()).toEqual(names);
});

test("says where names are worked out at run time, even if it knows none", async () => {
  const scan = await scanOf({
    "settings.py": "class Settings(BaseSettings):\n    port: int = 80\n",
    "plain.py": "x = 1\n",
  });
  expect(scan.env_vars).toMatchObject({ items: [], computed_in: { items: ["settings.py"] } });
  expect(overviewOf(scan).sections.at(-1)?.note).toMatch(/variables may be missing.*settings\.py/);
});

test("puts first what is set for the project, not for a stock image or in a sentence", async () => {
  const { env_vars } = await scanOf({
    "README.md": "Serves HTTPS.",
    "contrib/compose/basic.yml":
      "services:\n  db:\n    image: mysql:8\n    environment:\n      MYSQL_USER: a\n  app:\n    image: shop/shop\n    environment:\n      STORE_URL: b\n",
    "main.go": go('os.Getenv("HTTPS")\nos.Getenv("MYSQL_USER")\nos.Getenv("STORE_URL")'),
  });
  expect(env_vars?.items[0]?.name).toBe("STORE_URL");
});

test.each([
  ["a Go command's environment", "a.go", go("cmd.Env = os.Environ()")],
  ["a copy", "a.js", "const saved = structuredClone(process.env);"],
  ["a write in JavaScript", "a.js", "process.env[key] = value;\ndelete process.env[key];"],
  ["a write in Python", "a.py", "os.environ[key] = value\ndel os.environ[key]"],
  ["a write in Ruby", "a.rb", "ENV[key] = value"],
])("does not take %s for names worked out at run time", async (_, path, text) => {
  expect((await scanOf({ [path]: text })).env_vars?.computed_in).toBeUndefined();
});

const STATES = 'const STATES = [\n  "ON_HOLD",\n  "IN_TRANSIT",\n  "SENT_BACK",\n];\n';

test.each([
  [
    "a helper that other files may call",
    "a.js",
    `${STATES}export function readEnv(key) {\n  return process.env[key];\n}`,
    [],
  ],
  [
    "a helper that changes the name",
    "a.py",
    'def read_env(key):\n    key = "SHOP_" + key.upper()\n    return os.getenv(key)\nread_env("port")',
    [],
  ],
  [
    "a schema from elsewhere, in a file that starts programs",
    "a.js",
    'import { fork } from "child_process";\nschema.parse(process.env);',
    [],
  ],
  ["a field, beside an unrelated list", "a.js", `${STATES}process.env[carrier.key];`, []],
  ["a built name, beside an unrelated list", "a.js", `${STATES}process.env[id + "_KEY"];`, []],
  [
    "a loop, which may go through more than the list",
    "a.js",
    `${STATES}for (const key of [...STATES, ...more]) process.env[key];`,
    ["IN_TRANSIT", "ON_HOLD", "SENT_BACK"],
  ],
  [
    "a schema with one key that reads another name",
    "a.js",
    SCHEMA.replace("{", '{\n  ORIGIN: readEnv("SHOP_ORIGIN"),'),
    ["HOST", "PORT", "SHOP_ORIGIN", "SITE_URL"],
  ],
  [
    "an alias whose name may mean something else",
    "a.js",
    "function load(options = process.env) {}\nfunction ship(options) { options.MAX_WEIGHT }",
    [],
  ],
])("warns, and lists no false name, for %s", async (_, path, text, names) => {
  const { env_vars } = await scanOf({ [path]: text });
  expect(env_vars?.items.map(({ name }) => name).toSorted()).toEqual(names);
  expect(env_vars?.computed_in?.items).toEqual([path]);
});

test("reads a schema beside a file that also starts programs", async () => {
  const { env_vars } = await scanOf({
    "config/schema.js": SCHEMA.replace(".parse(process.env)", ""),
    "config/load.js": 'import { fork } from "child_process";\nschema.parse(process.env);',
  });
  expect(env_vars?.items.map(({ name }) => name).toSorted()).toEqual(["HOST", "PORT", "SITE_URL"]);
});

test("says that names are worked out where they are put together or come from elsewhere", async () => {
  for (const [path, text] of Object.entries({
    "a.go": go('os.Getenv(fmt.Sprintf("SHOP_%d", at))'),
    "a.py": 'os.getenv(f"SHOP_{key}")',
    "a.rb": "ENV[key]",
    "a.js": "schema.parse(process.env);",
  }))
    expect((await scanOf({ [path]: text })).env_vars?.computed_in?.items).toEqual([path]);
});

test.each([
  ["follows docs that name most", "`SHOP_STORE` or `SHOP_LISTEN`", ["STORE", "LISTEN", "HOOK"]],
  ["ignores docs that name few", "`SHOP_LISTEN`", ["HOOK", "STORE", "LISTEN"]],
])("the order %s", async (_, page, names) => {
  const { env_vars } = await scanOf({
    "docs/configuration.md": page,
    "main.go": go('os.Getenv("SHOP_HOOK")\nos.Getenv("SHOP_STORE")\nos.Getenv("SHOP_LISTEN")'),
  });
  expect(env_vars?.items.map(({ name }) => name)).toEqual(names.map((name) => `SHOP_${name}`));
});

test("puts last what sshd sets, and what only the settings for development read", async () => {
  const { env_vars } = await scanOf({
    "config/shop.yml": "url: '%env(STORE_ADDRESS)%'",
    "config/shop_dev.yml": "url: '%env(DEV_URL)%'",
    "main.go": go('os.Getenv("SSH_TTY")'),
  });
  expect(env_vars?.items[0]?.name).toBe("STORE_ADDRESS");
});

test("does not say that names are worked out where all are spelled", async () => {
  const { env_vars } = await scanOf({
    "env.ts": SCHEMA,
    "config/parse.go": go("parse(os.Environ())"),
    "config/options.go": go('options = table{\n\t"A_A": {},\n\t"A_B": {},\n\t"A_C": {},\n}'),
    "constant.py": 'key = "C_A"\nos.getenv(key)',
  });
  expect(env_vars?.items).toHaveLength(7);
  expect(env_vars?.computed_in).toBeUndefined();
});
