import { existsSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** A program and its first arguments. A subcommand comes after them. */
export type Launch = readonly [command: string, ...args: string[]];

/** The folders in which npx, pnpm dlx, yarn dlx and bunx unpack what they run. */
const RUNNER_CACHE = /[\\/](?:_npx|dlx|dlx-\d+|bunx-[^\\/]+)[\\/]/;

/**
 * Starts this very installation, whatever the agent's folder and PATH are: an editor opened from
 * the desktop has neither a version manager's Node nor a project's own programs on its PATH.
 */
export function launchOf(root: string, searchPath = ""): Launch {
  // Every module is built into dist/, beside the program.
  const program = fileURLToPath(new URL("cli.js", import.meta.url));
  const nodes = searchPath
    .split(delimiter)
    .filter((folder) => /^\/(?:usr|opt|home\/linuxbrew)\//.test(folder))
    .map((folder) => join(folder, "node"));
  return [
    lasting(process.execPath, nodes),
    lasting(program, [join(root, "node_modules/groundplan/dist/cli.js")]),
  ];
}

export function isInRunnerCache(launch: Launch): boolean {
  return launch.some((word) => RUNNER_CACHE.test(word));
}

/** Prefers a link to the real path, because Homebrew and pnpm put the version in that, and an upgrade changes it. */
function lasting(real: string, links: string[]): string {
  return links.find((link) => existsSync(link) && realpathSync(link) === real) ?? real;
}
