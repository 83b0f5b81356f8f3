import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createGuard } from "../../../src/base/guard/access.ts";

const guard = (rules = {}) => createGuard({ hide: [], allow: [], ...rules });
const paths = (list) => list.trim().split(/\s+/);

describe("by default", () => {
  test.each(
    paths(`
      .env .env.local .env.example .envrc api/.ENV.Production deploy/prod.env prod.env.bak
      .envs/.production/.django tls/server.key cert.PEM app.p12 release.jks id_rsa id_ed25519.pub
      .npmrc .pypirc .netrc pgbouncer/userlist.txt .git-credentials .docker/config.json .m2/settings.xml
      kubeconfig admin.kubeconfig .kube/config service-account.json serviceAccountKey.json
      terraform.tfstate terraform.tfstate.backup prod.tfvars prod.auto.tfvars.json
      secrets.yml config/secrets.prod.yaml app-secrets.json credentials config/credentials.yml.enc
      .ssh/config home/.aws/config internal/secrets/vault.go Secrets/deep/er/notes.md secrets/x.sql
    `),
  )("hides %s", (path) => expect(guard()(path)).toBe("never_read"));

  test.each(paths("db/schema.sql users.CSV app.sqlite3 prod.dump error.log error.log.1 x.sql.bak"))(
    "lists %s without reading it",
    (path) => expect(guard()(path)).toBe("data_file"),
  );

  test.each(
    paths(`
      password-reset.ts token.go credentials_form.py secrets.py src/env.ts environment.yml
      keys.ts docs/secrets.md src/credentials/form.tsx secretsmanager/client.go config.json
      k8s/serviceaccount.yaml main.tf Makefile src/log/writer.go sql/parser.rs locales/en/auth.json
    `),
  )("reads %s", (path) => expect(guard()(path)).toBe("read"));
});

describe("allow", () => {
  test.each([
    ["internal/secrets/", "internal/secrets/vault.go", "read"],
    ["internal/secrets/", "other/secrets/vault.go", "never_read"],
    ["internal/secrets/", "internal/secrets/.env", "never_read"],
    ["internal/secrets/", "internal/secrets/tls.key", "never_read"],
    ["internal/secrets/", "internal/secrets/.ssh/config", "never_read"],
    ["Internal/Secrets/**", "internal/secrets/vault.go", "read"],
    ["internal/", "internal/secrets/vault.go", "never_read"],
    ["*.sql", "db/schema.sql", "read"],
    ["*.sql", "secrets/x.sql", "never_read"],
    ["secrets/*.sql", "secrets/x.sql", "read"],
    ["db/migrations/", "db/migrations/1.sql", "read"],
    ["db/migrations/", "db/dump.sql", "data_file"],
    ["*", ".env", "never_read"],
    ["*.json", "credentials.json", "never_read"],
    [".env*", ".env.example", "never_read"],
    [".env.example", "api/.env.example", "read"],
    [".env.example", ".env", "never_read"],
    [".env.example", "secrets/.env.example", "never_read"],
  ])("%s makes %s %s", (pattern, path, access) => {
    expect(guard({ allow: [pattern] })(path)).toBe(access);
  });

  test("takes a file back with !", () => {
    const access = guard({ allow: ["secrets/*", "!secrets/prod.go"] });
    expect([access("secrets/vault.go"), access("secrets/prod.go")]).toEqual(["read", "never_read"]);
  });
});

test("hide beats allow", () => {
  const access = guard({ hide: ["customers/"], allow: ["customers/", "*.sql"] });
  expect(access("src/Customers/list.sql")).toBe("never_read");
});

test("no path and no pattern makes it throw", () => {
  const parts = fc.constantFrom(..."./\\*?[]()!#-^ \na中".split(""), "..", "**", "secrets", ".env");
  const odd = fc.string({ unit: parts });
  fc.assert(
    fc.property(odd, odd, odd, (hide, allow, path) => {
      expect(() => guard({ hide: [hide], allow: [allow] })(path)).not.toThrow();
    }),
    { numRuns: 2000 },
  );
});
