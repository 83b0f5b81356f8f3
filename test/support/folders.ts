import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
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
  git(root, "init", "--initial-branch=main");
  for (const name of ["hooks", "info"]) mkdirSync(join(root, ".git", name));
  commit(root, files, "Start");
  return root;
}
