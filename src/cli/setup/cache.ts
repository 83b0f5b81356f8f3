import { counted, grouped, timeSince } from "../../base/text/phrases.ts";
import { type CacheReport, clearCache, showCache } from "../../local/cache.ts";
import type { Context } from "../context.ts";
import { bold, dim, table } from "../style.ts";

export async function runShowCache({ terminal }: Context): Promise<void> {
  const cache = await showCache();
  const rows = cache.entries.map(({ kind, repository, bytes, used_at }) => [
    megabytes(bytes).padStart(9),
    dim(timeSince(used_at)),
    dim(kind),
    repository ?? "(unfinished)",
  ]);
  const mirrors = cache.entries.filter(({ kind }) => kind === "mirror").length;
  terminal.result(cache, () => [
    bold(
      `${contents(rows.length, mirrors)}, ${megabytes(cache.bytes)} of at most ${megabytes(cache.max_bytes)}`,
    ),
    dim(cache.directory),
    ...(rows.length > 0 ? ["", ...table(rows)] : []),
    ...describeSandboxes(cache),
    ...(rows.length + cache.sandboxes.length > 0
      ? [
          "",
          dim("Remove them: groundplan cache clear"),
          dim("Change the cap: groundplan config set cache_max_mb NUMBER"),
        ]
      : []),
  ]);
}

export async function runClearCache({ terminal }: Context): Promise<void> {
  const cleared = await clearCache();
  terminal.result(cleared, () => [
    `Removed ${contents(cleared.removed, cleared.mirrors, cleared.sandboxes)}, ${megabytes(cleared.bytes)}. Stored checks and settings are kept.`,
  ]);
}

function describeSandboxes({ sandboxes }: CacheReport): string[] {
  if (sandboxes.length === 0) return [];
  const rows = sandboxes.map(({ repository, commit, dirty, bytes, used_at }) => [
    megabytes(bytes).padStart(9),
    dim(timeSince(used_at)),
    dim(commit === null || dirty ? "uncommitted" : commit.slice(0, 7)),
    repository,
  ]);
  const heading = `${counted(rows.length, "sandbox", "sandboxes")}, kept until idle`;
  return ["", bold(heading), "", ...table(rows)];
}

function contents(entries: number, mirrors: number, sandboxes = 0): string {
  const parts = [
    counted(entries - mirrors - sandboxes, "index", "indexes"),
    ...(mirrors > 0 ? [counted(mirrors, "mirror")] : []),
    ...(sandboxes > 0 ? [counted(sandboxes, "sandbox", "sandboxes")] : []),
  ];
  return parts.join(", ").replace(/, (?!.*, )/, " and ");
}

function megabytes(bytes: number): string {
  const count = bytes / 2 ** 20;
  return `${count < 100 ? count.toFixed(1) : grouped(Math.round(count))} MB`;
}
