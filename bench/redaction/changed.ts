import { redact, redactName } from "../../src/base/guard/redact.ts";
import { grouped } from "../../src/base/text/phrases.ts";
import { RAW } from "../../src/code/repo/raw.ts";
import { roleOf } from "../../src/code/repo/role.ts";
import { openSnapshot } from "../../src/code/repo/snapshot.ts";
import { printTable, progress } from "../report.ts";

/** Counts the lines that redaction changes, by the role of their file. Not all are false alarms. */
export async function benchChanged(repos: string[], { list }: { list?: boolean }): Promise<void> {
  const totals = new Map<string, { lines: number; changed: number }>();
  const paths = { all: 0, hidden: 0 };
  for (const repo of repos) {
    progress(repo);
    const snapshot = await openSnapshot({ repo, cwd: ".", rules: { hide: [], allow: [] } });
    paths.all += snapshot.files.length + snapshot.unread.length;
    paths.hidden += snapshot.unread.filter(({ path }) => redactName(path) !== path).length;

    for await (const [{ path }, bytes] of snapshot[RAW].load(snapshot.files)) {
      if (typeof bytes === "string") continue;
      const [role, text] = [roleOf(path), bytes.toString()];
      const [before, after] = [text.split("\n"), redact(text, path).split("\n")];
      const changed = after.filter((line, at) => line !== before[at]);
      const total = totals.get(role) ?? { lines: 0, changed: 0 };
      totals.set(role, {
        lines: total.lines + before.length,
        changed: total.changed + changed.length,
      });
      if (list && role !== "test")
        for (const line of changed) console.log(`${role} ${path}: ${line.trim().slice(0, 160)}`);
    }
  }
  progress("");
  printTable(
    ["Files", "Lines", "Changed", "In 10,000"],
    Array.from(totals, ([role, { lines, changed }]) => [
      role,
      grouped(lines),
      grouped(changed),
      ((changed / lines) * 10_000).toFixed(2),
    ]),
  );
  console.log(
    `${paths.hidden} of ${grouped(paths.all)} paths are hidden for a secret in the name.`,
  );
}
