import { createHash } from "node:crypto";
import { redact } from "../../src/base/guard/redact.ts";
import { type Fill, tokensOf } from "../../test/base/guard/made-up.ts";
import { printTable } from "../report.ts";

/** A file's name, and its text with § for the secret. */
type Place = readonly [path: string | undefined, text: string];

interface Family {
  name: string;
  kinds: (fill: Fill) => (readonly [kind: string, secret: string])[];
  places: readonly Place[];
}

const DRAWS = 20;
const ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const BASE64 = `${ALPHANUMERIC}+/`;

const NAMELESS: readonly Place[] = [
  ["a.py", 'client = connect("§")'],
  ["a.ts", "const headers = { x: `§` };"],
  ["a.go", '\tv := "§"'],
  ["a.json", '{"value": "§"}'],
  ["a.yml", "with:\n  - §"],
  ["a.xml", "<value>§</value>"],
  ["a.sh", "deploy --as=§ now"],
  ["Dockerfile", "ENV X §"],
  ["a.md", "Use §."],
  [undefined, "GET /v1?x=§&y=1 failed"],
];

const NAMED: readonly Place[] = [
  ["a.py", 'DB_PASSWORD = "§"'],
  ["a.ts", 'const options = { apiKey: "§" };'],
  ["a.java", 'source.setPassword("§");'],
  ["a.rb", 'secret = ENV.fetch("SECRET", "§")'],
  ["a.php", "'client_secret' => '§',"],
  ["a.json", '{"access_token": "§"}'],
  ["a.yml", "smtp:\n  password: §"],
  ["a.toml", 'auth_token = "§"'],
  ["a.properties", "spring.datasource.password=§"],
  ["a.xml", "<password>§</password>"],
  ["a.sh", "export AWS_SECRET_ACCESS_KEY=§"],
  [undefined, "It fails with password=§ set."],
];

const LOGINS: readonly Place[] = [
  ["a.py", 'URL = "postgres://app:§@db/shop"'],
  ["a.yml", "broker: amqp://app:§@queue"],
  ["a.cs", 'var c = "Server=db;User Id=app;Password=§;";'],
  ["a.sh", "curl -u app:§ https://example.com"],
  ["a.sh", "mysql -u app -p§ shop"],
  ["a.md", "CREATE USER app IDENTIFIED BY '§';"],
];

const FAMILIES: readonly Family[] = [
  { name: "Services' tokens, under no telling name", kinds: tokensOf, places: NAMELESS },
  {
    name: "Values of no known shape, under a telling name",
    kinds: (fill) => [
      ["hex", fill("0123456789abcdef", 32)],
      ["Base64", `${fill(BASE64, 43)}=`],
      ["AWS secret key", fill(BASE64, 40)],
      ["UUID", [8, 4, 4, 4, 12].map((length) => fill("0123456789abcdef", length)).join("-")],
      ["generated password", `${fill(ALPHANUMERIC, 2)}${fill(`${ALPHANUMERIC}!@%^*_-`, 14)}`],
      ["word and digits", `Sunflower${fill("0123456789", 4)}`],
    ],
    places: NAMED,
  },
  {
    name: "Passwords in logins",
    kinds: (fill) => [["password", fill(ALPHANUMERIC, 14)]],
    places: LOGINS,
  },
  {
    name: "Private keys",
    kinds: (fill) =>
      ["", "RSA ", "EC ", "OPENSSH ", "ENCRYPTED "].map((kind) => {
        const [begin, end] = ["BEGIN", "END"].map((word) => `-----${word} ${kind}PRIVATE KEY-----`);
        return [`${kind}key`, [begin, fill(BASE64, 64), fill(BASE64, 64), end].join("\n")];
      }),
    places: NAMELESS,
  },
];

/** Plants each kind in each syntax, with other random characters every time. */
export function benchCaught(): void {
  const fill = seededFill();
  const rows = FAMILIES.map(({ name, kinds, places }) => {
    const planted = Array.from({ length: DRAWS }, () => kinds(fill))
      .flat()
      .flatMap(([kind, secret]) => places.map((place) => ({ kind, secret, place })));
    const missed = planted.filter(({ kind, secret, place: [path, text] }) => {
      const after = redact(text.split("§").join(secret), path);
      const isLeft = piecesOf(secret).some((piece) => after.includes(piece));
      if (isLeft) console.log(`Missed (${kind}, ${path ?? "prose"}): ${after}`);
      return isLeft;
    });
    const counts = [kinds(fill).length, places.length, planted.length, missed.length];
    return [name, ...counts.map(String)];
  });
  printTable(["Secrets", "Kinds", "Syntaxes", "Planted", "Missed"], rows);
}

/** A secret is caught only if no eight characters of it in a row are left. */
function piecesOf(secret: string): string[] {
  const body = secret.replaceAll(/-----.*-----/g, "").trim();
  return Array.from({ length: body.length - 7 }, (_, at) => body.slice(at, at + 8));
}

function seededFill(): Fill {
  let draws = 0;
  return (alphabet, length) => {
    const bytes = createHash("shake256", { outputLength: length }).update(`${draws++}`).digest();
    return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
  };
}
