import { expect, test } from "vitest";
import { roleOf } from "../../src/code/repo/role.ts";

test.for(
  Object.entries({
    source: "src/build/plan.ts billing/plans/model.py src/main/java/com/example/App.java latest.go",
    test: "tests/a.py a_test.go src/a.spec.ts src/AppTest.java",
    docs: "README.md docs/guide.rst",
    plan: "ROADMAP.md docs/proposals/export.md openspec/changes/x/tasks.md specs/001-x/spec.md",
    labels: "locales/en.json locale/en/LC_MESSAGES/django.po res/values/strings.xml",
    translation: "locales/de-DE.json lang/zh_CN/auth.php res/values-fr/strings.xml",
    generated: "a.min.js package-lock.json Cargo.lock api.pb.go",
    vendored: "vendor/x/a.go third_party/a.c",
    template: "views/a.blade.php templates/a.html",
    migration: "app/migrations/0001_initial.py",
    config: "package.json Dockerfile",
  }),
)("%s is known by its path", ([role, paths]) => {
  for (const path of paths.split(" ")) expect([path, roleOf(path)]).toEqual([path, role]);
});
