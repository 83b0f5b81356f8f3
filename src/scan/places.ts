import { posix } from "node:path";
import * as paths from "../base/text/paths.ts";
import { type Role, roleOf } from "../code/repo/role.ts";

/** "." for a file at the root. */
export const folderOf = (path: string): string => posix.dirname(path);

export const nameOf = (path: string): string => posix.basename(path);

export function depthOf(path: string): number {
  return path === "." ? 0 : path.split("/").length;
}

/** Nearest first. A stored scan writes the root as ".". */
export const foldersAbove = (path: string): string[] =>
  paths.foldersAbove(path).map((folder) => folder || ".");

/** What the code in a folder is for, whatever its files are called. */
export function roleOfFolder(folder: string): Role {
  return roleOf(posix.join(folder, "code.c"));
}

const TOOLING_FOLDER =
  /(?:^|\/)(?:\.[^/.][^/]*|hack|ci|fastlane|[^/]+\.docc|packaging|build[_-](?:tools|logic)|buildSrc|bench(?:es)?|perf-[\w-]+|fuzz(?:ers?|ing)?)\//;
/** Deeper down, these names are as often the product's own. */
const TOOLING_AT_TOP =
  /^(?:(?!src|app|assets|public|static)[^/]+\/)?scripts?\/|^(?:build|tools?|tooling|contrib|extras?|dev|dev-docs|misc|support)\//i;
const TEST_SUPPORT = /(?:^|\/)(?:[\w-]+-test(?:ing)?-[\w-]+|test-?(?:utils?|helpers?))\//;
/** Sample projects and stand-ins that tests run on. Such a one often has a manifest and a main file. */
const FIXTURES =
  /(?:^|\/)(?:_*(?:[\w.]+[-_])*fixtures?_*|_*mocks_*|__(?:test|snapshot)\w*|(?:tests?|e2e)[-_](?:apps?|cases|files|projects?|repos?|resources|workspaces?))\//i;
const COPIED_LIBRARY = /(?:^|\/)(?:public|static|assets|wwwroot)\/(?:\w+\/)?libs?\//;
const TOOL_SETTINGS =
  /\.conf(?:ig)?\.[cm]?[jt]s$(?<!\bsrc\/.*)|\.gradle(?:\.kts)?$|(?:^|\/)(?:noxfile\.py|mix\.exs|Package(?:@[\w.-]+)?\.swift|build\.zig|Setup\.hs|project\.clj|gruntfile\.js|gulpfile\.\w+|\.\w+rc\.c?js|\.[\w.-]+\.php)$|^(?:setup\.py|(?:rector|ecs|composer-[\w-]+)\.php)$|(?<!src\/.*)\bbuild\.rs$/i;
const OLD_MIGRATIONS = /(?:^|\/)[\w-]+[_-]migrations\/\d/;
const ASIDE = [TOOLING_FOLDER, TOOLING_AT_TOP, TEST_SUPPORT, FIXTURES, COPIED_LIBRARY];

export function isFixture(path: string): boolean {
  return FIXTURES.test(path);
}

/** Whether a file lies in what the project ships, rather than in its examples, docs or tooling. */
export function isProduct(path: string): boolean {
  return !ASIDE.some((folder) => folder.test(path)) && roleOfFolder(folderOf(path)) === "source";
}

/** Like `isProduct`, but also leaves out migrations, label catalogues and tools' settings. */
export function isProductCode(path: string): boolean {
  return (
    isProduct(path) &&
    roleOf(path) === "source" &&
    ![TOOL_SETTINGS, OLD_MIGRATIONS].some((each) => each.test(path))
  );
}
