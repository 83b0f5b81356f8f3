import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { plan, review, showPlan } from "../../src/library.ts";
import { FILES, INTENT } from "../check/shop.ts";
import { needsKind } from "../code/sandbox/sandboxes.ts";
import { cli } from "../support/cli.ts";
import { folder, git, repository, write } from "../support/folders.ts";
import { silence } from "../support/model-server.ts";
import { storedPlan } from "../support/plans.ts";
import { slowTest } from "../support/tiers.ts";
import { journey, obliging } from "./journey.ts";
import { shell } from "./shell.ts";

/** Starts a shell in which one folder is a disk of this many 4 KB blocks. */
function withDisk(path, blocks) {
  return ["bwrap", "--dev-bind", "/", "/", "--size", `${blocks * 4096}`, "--tmpfs", path];
}

slowTest(
  "on a full disk, a paid answer is kept elsewhere, and nothing is left in part",
  async (context) => {
    needsKind(context, "bubblewrap");
    const { env } = await obliging();
    const [cwd, out] = [repository(FILES), folder()];
    const script = `groundplan plan "${INTENT}" --out ${out}; echo $?; find ${out} -type f`;
    // There is room for plan.md, and none for plan.json.
    const { stdout, stderr } = await shell(script, { cwd, env, within: withDisk(out, 1) });

    expect(stdout).toBe("3\n");
    expect(stderr).toContain("the disk is full");
    const copy = /is kept as (\S+)\. /.exec(stderr)[1];
    expect(await showPlan(copy, { cwd, env })).toMatchObject({ intent: { title: INTENT } });

    const exported = await shell(
      `groundplan export ${copy} --to speckit --out ${out}; ls -A ${out}`,
      {
        cwd,
        env,
        within: withDisk(out, 2),
      },
    );
    expect(exported).toMatchObject({ stdout: "", stderr: expect.stringContaining("disk is full") });
  },
);

slowTest("with a full home, a review is still made", async (context) => {
  needsKind(context, "bubblewrap");
  const { env } = await obliging();
  const cwd = repository(FILES);
  const script = 'head -c 4096 /dev/zero > "$GROUNDPLAN_HOME/full"; groundplan review';
  const within = withDisk(env.GROUNDPLAN_HOME, 1);
  expect(await shell(script, { cwd, env, within })).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, ".groundplan/code_review.json"), "utf8")).toContain("Exports");
});

test("a home that can't be written to stops only what lives in it", async () => {
  const model = await obliging();
  // Unlike permissions, this holds for root too.
  model.env.GROUNDPLAN_HOME = join(folder({ file: "" }), "file/home");
  const seen = await journey({ ...model, repo: repository(FILES) });
  expect(Object.keys(seen.refused)).toEqual(["explore"]);
  expect(model.notices.join("\n")).toContain("GROUNDPLAN_HOME");
});

test("without git, every command says to install it", async () => {
  const options = { ...(await obliging()), repo: repository(FILES) };
  vi.stubEnv("PATH", folder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const { refused, ...results } = await journey(options);
  expect([results, new Set(Object.values(refused))]).toEqual([{}, new Set(["git_missing"])]);
});

test("a gate keeps its status through a closed pipe, and output that is lost is a failure", async (context) => {
  context.skip(process.platform !== "linux", "only Linux has /dev/full");
  const cwd = repository(FILES);
  storedPlan(cwd, [{ files: ["src/export.ts"] }]);
  write(cwd, { "plan.md": "Edit `src/gone.ts`." });
  const { stdout, stderr } = await shell(
    `groundplan audit plan.md 2>&1 | true; echo \${PIPESTATUS[0]}
    groundplan verify latest | true; echo \${PIPESTATUS[0]}
    groundplan status > /dev/full; echo $?`,
    { cwd, env: { GROUNDPLAN_HOME: folder() } },
  );
  expect(stdout).toBe("1\n1\n3\n");
  expect(stderr).toMatch(/^error: stdout .*the disk is full/m);
});

test.for([
  [["review"], "review", review],
  [["plan", INTENT], "work_items", (options) => plan(INTENT, options)],
])(
  "Ctrl-C in %j leaves nothing in the repository, and the next run goes on",
  async ([args, question, again]) => {
    let isStopped = false;
    const model = await obliging((answer, name) => {
      if (name !== question || isStopped) return answer;
      isStopped = running.child.kill("SIGINT");
      return silence();
    });
    const options = { ...model, repo: repository(FILES) };
    const running = cli({ cwd: options.repo, env: model.env }).start(args);
    expect(await running.ended).toMatchObject({ status: 130, stdout: "" });
    expect(git(options.repo, "status", "--porcelain")).toBe("");

    const before = model.asked().length;
    await again(options);
    expect(model.asked().slice(before)).toEqual([question]);
  },
);
