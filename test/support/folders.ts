import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder holding `{path: text or bytes}`, removed when the test ends. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "groundplan-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  write(root, files);
  return root;
}

export function write(root, files) {
  for (const [path, content] of Object.entries<string | Buffer>(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

const GIT_OPTIONS = [
  "user.name=Test",
  "user.email=test@example.com",
  "protocol.file.allow=always",
  // Each of these would cost time, and none does anything for a repository that lives a second.
  "maintenance.auto=false",
  "core.fsync=none",
  "init.templateDir=",
].flatMap((setting) => ["-c", setting]);

export function git(root, ...args) {
  return execFileSync("git", [...GIT_OPTIONS, ...args], {
    cwd: root,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

/** Commits every change, and gives the commit's id. */
export function commit(root, files, message = "Change files") {
  write(root, files);
  git(root, "add", "--all");
  const said = git(root, "-c", "core.abbrev=no", "commit", "--allow-empty", "--message", message);
  return /([\da-f]{40,})\]/.exec(said)[1];
}

/** A work tree on `main` with these files in one commit. */
export function repository(files) {
  const root = folder();
  initialize(root);
  commit(root, files, "Start");
  return root;
}

/** What `git init` wrote the first time. It depends on the file system. */
let gitConfig;

/** As `git init`, which would be a third of a repository's cost. */
function initialize(root) {
  if (!gitConfig) {
    git(root, "init");
    gitConfig = readFileSync(join(root, ".git/config"));
  }
  write(join(root, ".git"), { config: gitConfig, HEAD: "ref: refs/heads/main\n" });
  for (const path of ["hooks", "info", "objects/info", "objects/pack", "refs/heads"])
    mkdirSync(join(root, ".git", path), { recursive: true });
}
