import { expect, test } from "vitest";
import { measure, read } from "./measuring.ts";

/** Set-ups under which a project's own code could be taken for a package, or for missing. */

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

async function linksOf(from, files) {
  const { edges, outside, unresolved } = await measure(files);
  return {
    targets: edges.flatMap((edge) => (edge[0] === from ? edge[1] : [])),
    outside,
    unresolved,
  };
}

const only = (targets, outside = []) => ({ targets, outside, unresolved: [] });

test("Python: shared namespaces, folders that manifests name, and sys.path", async () => {
  const targets = [
    "flat/acme/pay/card.py",
    "hooks/extra/tidy.py",
    "moved/code/core.py",
    "old_b/corp/b.py",
    "one/solo.py",
    "poem/lib/verse/rhyme.py",
    "tax/src/acme/tax/rates.py",
    "tools/python/gears.py",
  ];
  const extending = "import pkgutil\n__path__ = pkgutil.extend_path(__path__, __name__)";
  const files = {
    "app/main.py": `import sys, redis, solo, gears, tidy, acme.cloud\nEXTRA = ROOT / "hooks" / "extra"\nsys.path.insert(0, str(EXTRA))
from acme.tax import rates\nfrom acme.pay.card import Card\nfrom corp import b\nfrom shop.core import x
importlib.import_module("verse.rhyme")`,
    "poem/pyproject.toml": '[tool.poetry]\npackages = [{ include = "verse", from = "lib" }]',
    "moved/setup.py": 'setup(package_dir={"shop": "code"})',
    "tools/setup.cfg": "[options]\npackage_dir =\n    =python\n",
    "one/pyproject.toml": '[project]\nname = "solo"',
    "old_a/corp/__init__.py": extending,
    "old_b/corp/__init__.py": extending,
    ...empty(
      ...targets,
      "flat/pyproject.toml",
      "tax/pyproject.toml",
      "tax/src/acme/redis/__init__.py",
      "one/redis.py",
    ),
  };
  expect(await linksOf("app/main.py", files)).toEqual(only(targets, ["acme.cloud", "redis"]));
});

test("Rust: a file for each platform, modules inside macros, and renamed crates", async () => {
  const targets = [
    "src/net.rs",
    "src/os/unix.rs",
    "src/os/win.rs",
    "src/table.rs",
    "src/web.rs",
    "till/src/lib.rs",
  ];
  const files = {
    "Cargo.toml":
      '[package]\nname = "app"\n[dependencies]\ncash = { package = "till", path = "till" }\napp-test = "1"',
    "app-test/Cargo.toml": "",
    "till/Cargo.toml": '[package]\nname = "till"',
    ...empty(...targets),
    "src/lib.rs": `#[cfg_attr(unix, path = "os/unix.rs")]\n#[cfg_attr(windows, path = "os/win.rs")]\nmod sys;
cfg_if::cfg_if! {\n  if #[cfg(wasm)] { mod web; } else { with_net! { pub mod net; } }\n}
use cash::Till;\nuse app_test::Clock;\ninclude!("table.rs");`,
    "src/net.rs": "use crate::sys::now;",
  };
  expect(await linksOf("src/lib.rs", files)).toEqual(only(targets));
  expect(await linksOf("src/net.rs", files)).toEqual(only(["src/os/unix.rs", "src/os/win.rs"]));
});

test("Rust: an impl defines neither its trait nor the trait's types", async () => {
  const { outline } = await read(
    "a.rs",
    "impl Service for Route { type Future = (); fn call() {} }",
    "impl Show for u8 { fn show() {} }",
  );
  expect(outline).toEqual(["-method Route.call", "-method u8.show"]);
});

test("Go: a module that is replaced by a folder", async () => {
  const files = {
    "go.mod": "module shop\nrequire example.com/kit v1.0.0\nreplace example.com/kit => ./fork",
    "main.go": 'package main\nimport "example.com/kit"\nvar _ = kit.Now()',
    "fork/go.mod": "module example.com/ours",
    "fork/now_linux.go": "package kit\nfunc Now() {}",
    "fork/now_windows.go": "package kit\nfunc Now() {}",
  };
  expect(await linksOf("main.go", files)).toEqual(
    only(["fork/now_linux.go", "fork/now_windows.go"]),
  );
});

test("Ruby: load paths, computed paths and globs", async () => {
  const targets = [
    "app/services/pay.rb",
    "config/boot.rb",
    "extra/tidy.rb",
    "plugins/a/one.rb",
    "source/kit.rb",
  ];
  const files = {
    "kit.gemspec": 'spec.require_paths = ["source"]',
    "bin/run.rb": `$LOAD_PATH.unshift File.expand_path("../extra", __dir__)\nrequire "tidy"\nrequire "kit"\nrequire "pay"
        require File.expand_path("../../config/boot", __FILE__)
        Dir[File.join(ROOT, "plugins", "**", "*.rb")].each { |file| require file }`,
    ...empty(...targets),
  };
  expect(await linksOf("bin/run.rb", files)).toEqual(only(targets));
});

test("PHP: Composer's map, and an include that starts from a constant", async () => {
  const files = {
    "composer.json": JSON.stringify({
      autoload: { "psr-4": { "Acme\\Shop\\": "src/", "Kit\\": "third_party/kit/" } },
    }),
    "src/Page.php": String.raw`<?php namespace Acme\Shop; use Kit\Saw; use Acme\Mail\Message; require ROOT . '/boot.php';`,
    ...empty("third_party/kit/Saw.php", "boot.php"),
  };
  expect(await linksOf("src/Page.php", files)).toEqual(
    only(["boot.php", "third_party/kit/Saw.php"], [String.raw`Acme\Mail`]),
  );
});

test("Java and C#: own code in a language that is not parsed is no package", async () => {
  const files = {
    "src/main/java/shop/Api.java": "package shop; import rules.Tax; import rules.*; class Api {}",
    "Web/Web.csproj": "",
    "Web/Page.cs":
      "using Pricing.Rules; using Web.Parts; namespace Shop { using Data; class Page { Order order; } }",
    "Web/Order.cs": "namespace Shop.Data; class Order {}",
    ...empty("src/main/scala/rules/Tax.scala", "Pricing/Pricing.fsproj", "Web/Parts/Menu.razor"),
  };
  expect(await linksOf("Web/Page.cs", files)).toEqual(only(["Web/Order.cs"]));
});

test("C: a header that the build fills in is not a library", async () => {
  const { outside, unresolved } = await measure({
    "main.c": "#include <kit/version.h>",
    "include/kit/version.h.in": "",
  });
  expect({ outside, unresolved }).toEqual({
    outside: [],
    unresolved: [{ from: "main.c", specifier: "kit/version.h" }],
  });
});

const PYTHON_LAYOUTS = [
  ["pyproject.toml", '[tool.hatch.build.targets.wheel]\npackages = ["lib/NAME"]'],
  ["pyproject.toml", '[tool.scikit-build]\nwheel.packages = ["lib/NAME"]'],
  ["pyproject.toml", '[tool.hatch.build]\ndev-mode-dirs = ["lib"]'],
  ["pyproject.toml", '[tool.hatch.build.sources]\n"lib/code" = "NAME"', "lib/code"],
  ["pyproject.toml", '[tool.pyright]\nextraPaths = ["lib"]'],
  ["setup.py", 'setup(package_dir=dict(NAME="lib"))', "lib"],
  ["tox.ini", "[pytest]\npythonpath = . lib"],
  ["start.py", 'import sys\nsys.path += ["lib"]'],
];

test("Python: each build tool's way to name a folder of code", async () => {
  const cases = PYTHON_LAYOUTS.map(([name, text, home = "lib/NAME"], at) =>
    [`p${at}/${name}`, text, `p${at}/${home}/till.py`].map((part) =>
      part.replace("NAME", `shop${at}`),
    ),
  );
  const { arrows, outside } = await measure({
    "run/main.py": cases.map((_, at) => `from shop${at}.till import ring`).join("\n"),
    ...Object.fromEntries(
      cases.flatMap(([path, text, target]) => [
        [path, text],
        [target, ""],
      ]),
    ),
  });
  expect(arrows).toEqual(cases.map(([, , target]) => `run/main.py > ${target}`));
  expect(outside).toEqual([]);
});

test("Python: a wrapper or an example that is named after a library does not hide it", async () => {
  const { arrows, outside } = await measure({
    "requirements.txt": "Stripe==7",
    "app/clients/chat.py": "import openai\nimport stripe",
    "app/clients/openai.py": "import openai",
    "docs/samples/stripe/__init__.py": "",
  });
  expect({ arrows, outside }).toEqual({ arrows: [], outside: ["openai", "stripe"] });
});

test("Django's include leads to the URLs that it names", async () => {
  const { arrows, outside } = await measure({
    "site_/urls.py": `from django.urls import include, path
urlpatterns = [path("", include("shop.urls")), path("", include(("blog.urls", "blog")))]
# include("old.urls")`,
    "report.py": 'include("shop.urls")',
    ...empty("shop/urls.py", "blog/urls.py", "old/urls.py"),
  });
  expect(arrows).toEqual(["site_/urls.py > blog/urls.py", "site_/urls.py > shop/urls.py"]);
  expect(outside).toEqual(["django"]);
});

test("Python: a package that nothing imports by its name is run from inside", async () => {
  const { arrows, outside } = await measure({
    "api/main.py": "from routers import users",
    "api/routers/users.py": "import db",
    "shop/cart.py": "import stripe\nfrom shop import tax",
    "till/card/pay.py": "import redis\nfrom .. import bank",
    ...empty("api/__init__.py", "api/routers/__init__.py", "api/db.py"),
    ...empty("shop/__init__.py", "shop/stripe.py", "shop/tax.py"),
    ...empty("till/__init__.py", "till/redis.py", "till/bank.py"),
  });
  expect(arrows).toEqual([
    "api/main.py > api/routers/users.py",
    "api/routers/users.py > api/db.py",
    "shop/cart.py > shop/tax.py",
    "till/card/pay.py > till/bank.py",
  ]);
  expect(outside).toEqual(["redis", "stripe"]);
});

test("Python: Lambda's layers and Odoo's addons", async () => {
  const targets = ["addons/till/pay.py", "layers/common/python/shared.py"];
  const files = {
    "run/app.py":
      "import shared, codec\nfrom odoo.addons.till.pay import ring\nimport odoo.addons.sale",
    ...empty(...targets, "addons/till/__manifest__.py", "player/python/codec.py"),
  };
  expect(await linksOf("run/app.py", files)).toEqual(only(targets, ["codec", "odoo"]));
});
