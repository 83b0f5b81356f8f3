import { execSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { filesUnder } from "../../../src/base/disk/files-under.ts";
import { parseAddress } from "../../../src/code/hosts/address.ts";
import { loginsFor } from "../../../src/code/hosts/logins.ts";
import { GroundplanError, index } from "../../../src/library.ts";
import { cli } from "../../support/cli.ts";
import { folder, git, repository } from "../../support/folders.ts";
import { gitHost } from "../../support/git-host.ts";
import { SSHD, sshHost } from "../../support/ssh-host.ts";
import { slowTest } from "../../support/tiers.ts";
import { FILES, hostedShop, setVariable, signInWithHelper } from "./shop.ts";

const failureOf = (options) => index(options).catch((error) => error);
const formsOf = ({ user, token }) => [token, Buffer.from(`${user}:${token}`).toString("base64")];

describe("a token", () => {
  test("is in no argument, file, trace or output, even if pasted in the address", async () => {
    const { host, shop } = await hostedShop();
    const realGit = execSync("command -v git", { encoding: "utf8" }).trim();
    const home = folder();
    const bin = folder({
      git: `#!/bin/sh\necho "$@" >> ${home}/arguments\nexec ${realGit} "$@"\n`,
    });
    chmodSync(join(bin, "git"), 0o755);
    const env = {
      PATH: `${bin}:${process.env.PATH}`,
      GIT_TRACE_CURL: join(home, "trace"),
      GIT_TRACE_REDACT: "0",
    };
    const pasted = shop.address.replace("//", `//${host.user}:${host.token}@`);
    const { status, stdout, stderr } = await cli({ home, env }).run([
      "check",
      "apply a coupon",
      "--repo",
      pasted,
    ]);

    expect(status).toBe(0);
    expect(stderr).toContain("The token in that address is not kept");
    const written = filesUnder(home)
      .map(({ path }) => readFileSync(path, "latin1"))
      .join("");
    expect(written).toContain(" fetch ");
    for (const form of formsOf(host)) expect(stdout + stderr + written).not.toContain(form);
  });

  test("does not follow a redirect, which is reported", async () => {
    const { host, options } = await hostedShop();
    const elsewhere = await gitHost();
    host.intercept(({ url }, response) =>
      response.writeHead(301, { location: elsewhere.origin + url }).end(),
    );
    expect(await failureOf(options)).toMatchObject({
      code: "repo_moved",
      message: expect.stringContaining(`to ${elsewhere.origin}/acme/shop.`),
    });
    expect(elsewhere.requests).toEqual([]);
  });

  test("is taken out of what a host says back", async () => {
    const { host, options } = await hostedShop({ kind: "gitlab" });
    const line = `ERR no ${formsOf(host).join(" or ")}`;
    const headers = { "content-type": "application/x-git-upload-pack-advertisement" };
    host.intercept((_, response) =>
      response.writeHead(200, headers).end((line.length + 4).toString(16).padStart(4, "0") + line),
    );
    expect((await failureOf(options)).message).toContain("no [token] or [token]");
  });

  test("can have a user name of its own", async () => {
    const { host, options } = await hostedShop({ kind: "gitlab", user: "gitlab+deploy-token-3" });
    const env = { ...options.env, GROUNDPLAN_GIT_TOKEN: `${host.user}:${host.token}` };
    expect((await index({ ...options, env })).files).toBe(2);
  });

  test("is never for plain http, nor one with a line break", () => {
    expect(() => loginsFor(parseAddress("http://code.example/a/b"), "t")).toThrow("plain http");
    expect(() => loginsFor(parseAddress("https://code.example/a/b"), "t\nX: y")).toThrow(
      "line break",
    );
  });
});

test("with no token, a public repository is read, and a private one with git's own credentials", async () => {
  const { host, withoutToken } = await hostedShop();
  const open = host.add("acme/open", FILES, { isPublic: true });
  expect((await index({ ...withoutToken, repo: open.address })).files).toBe(2);
  signInWithHelper(host);
  expect((await index(withoutToken)).files).toBe(2);
});

test("each way to fail has its own message", async () => {
  const { host, shop, options, withoutToken } = await hostedShop();
  expect(await failureOf(withoutToken)).toMatchObject({
    code: "repo_no_access",
    message: `You have no access to ${shop.address}.`,
    hint: expect.stringContaining("GROUNDPLAN_GIT_TOKEN"),
  });
  const env = { ...options.env, GROUNDPLAN_GIT_TOKEN: "expired" };
  expect((await failureOf({ ...options, env })).message).toContain("The token was refused");
  expect((await failureOf({ ...options, repo: `${shop.address}s` })).code).toBe("repo_not_found");
  expect(await failureOf({ ...options, ref: "mian" })).toMatchObject({
    code: "ref_not_found",
    hint: expect.stringContaining("branches: main."),
  });
  git(shop.bare, "update-ref", "-d", "refs/heads/main");
  expect((await failureOf(options)).code).toBe("repo_empty");
  host.stop();
  expect(await failureOf(options)).toMatchObject({ code: "host_unreachable", fault: "outside" });
});

slowTest(
  "over SSH, the user's key serves, and an unknown key or host is told apart",
  async ({ skip }) => {
    skip(!existsSync(SSHD), "sshd is not installed");
    const { command, login } = sshHost();
    const root = repository(FILES);
    const options = { repo: `${login}:${root}`, env: { GROUNDPLAN_HOME: folder() } };

    setVariable("GIT_SSH_COMMAND", command());
    expect(await index(options)).toMatchObject({
      repository: options.repo,
      branch: "main",
      files: 2,
    });
    expect((await index({ ...options, repo: `ssh://${login}${root}` })).files).toBe(2);
    expect((await failureOf({ ...options, repo: `${options.repo}/none` })).code).toBe(
      "repo_not_found",
    );
    setVariable("GIT_SSH_COMMAND", command({ key: "stranger" }));
    expect((await failureOf(options)).code).toBe("repo_no_access");
    setVariable("GIT_SSH_COMMAND", command({ hosts: "unknown" }));
    expect((await failureOf(options)).code).toBe("host_not_trusted");
  },
);

describe("an address", () => {
  test.for([
    ["https://www.GitHub.com/a/b.git/", "https://github.com/a/b"],
    ["github.com/a/b", "https://github.com/a/b"],
    ["https://github.com/a/b?tab=readme#top", "https://github.com/a/b"],
    ["https://gitlab.com/a/b/c/-/merge_requests/4/diffs", "https://gitlab.com/a/b/c"],
    ["https://me@bitbucket.org/a/b.git", "https://bitbucket.org/a/b"],
    ["https://git.example/projects/OP/repos/b/browse?at=dev", "https://git.example/scm/op/b"],
    ["git@github.com:a/b.git", "git@github.com:a/b"],
    ["ssh://git:pw@git.example:7999/a/b.git", "ssh://git@git.example:7999/a/b"],
  ])("%s is %s", ([written, name]) => {
    expect(parseAddress(written).name).toBe(name);
  });

  test.for(["ext::true", "file:///a/b", "git://a.example/b", "ssh://-oX/a", "https://github.com"])(
    "%s is refused",
    (written) => {
      expect(() => parseAddress(written)).toThrow(GroundplanError);
    },
  );

  test("never keeps a password, whatever is in it", () => {
    const noise = fc.string({ unit: fc.constantFrom(..."a1/@:#?%+= ".split("")), maxLength: 5 });
    fc.assert(
      fc.property(noise, noise, (before, after) => {
        let shown;
        try {
          const { name, urls } = parseAddress(`https://me:${before}sesame${after}@a.example/b/c`);
          shown = name + urls.join("");
        } catch (error) {
          if (!(error instanceof GroundplanError)) throw error;
          shown = error.message;
        }
        expect(shown).not.toContain("sesame");
      }),
      { numRuns: 3000 },
    );
  });
});
