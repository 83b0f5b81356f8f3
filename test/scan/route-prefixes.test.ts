import { expect, test } from "vitest";
import { overviewOf } from "../../src/scan/overview/overview.ts";
import { lines, scanOf, summary } from "./scanning.ts";

/** Every name in the routes block, in order. */
async function routesOf(files) {
  const { routes } = await scanOf(files);
  return (routes?.items ?? [])
    .flatMap(({ names }) => names.items.map(({ name }) => name))
    .toSorted();
}

const express = (path) => `const router = express.Router();\nrouter.get("${path}", show);\n`;
const go = (name, ...body) => `package x\nfunc ${name} {\n\t${body.join("\n\t")}\n}\n`;

test.each([
  [
    "Express",
    {
      "app.js": [
        'const api = require("./api");',
        'const { guard } = require("./users");',
        "const app = express();",
        'app.use("/private", guard);',
        'app.use("/api", cors(), api);',
        'app.use("/static", express.static("public"));',
      ].join("\n"),
      "api.js":
        'const router = express.Router();\nrouter.use("/users", require("./users"));\nmodule.exports = router;',
      "users.js": `${express("/:id")}module.exports = router;`,
      "loose.js": express("/loose"),
    },
    ["/api/users", "…/loose"],
  ],
  [
    "Hono",
    {
      "app/api/[[...all]]/route.ts":
        'import all from "../../../server";\nconst app = new Hono().basePath("/api").route("/", all);\nexport const GET = handle(app);',
      "server/index.ts":
        'import { tags as labels } from "./tags";\nconst v1 = new Hono<{\n  Variables: V;\n}>()\n  .route("/tags", labels);\nconst app = new Hono();\napp\n  .use(log)\n  .route("/v1", v1);\nexport default app;',
      "server/tags.ts": 'export const tags = new Hono().get("/", list);',
    },
    ["/api/v1/tags"],
  ],
  [
    "routes by file",
    {
      "app/src/app/api/next/route.tsx": "export { handler as GET };",
      "app/src/routes/kit/+server.ts": "export function GET() {}",
      "app/routes/page/route.tsx": "export default function Page() {}",
      "app/users/route.ts": `${express("/me")}export default router;`,
    },
    ["/api/next", "/kit", "…/me"],
  ],
  [
    "Fastify and NestJS",
    {
      "a/server.js":
        'import cats from "./cats.js";\nconst app = Fastify();\napp.register(cats, { prefix: "/v2" });',
      "a/cats.js": 'export default async function (fastify) {\n  fastify.get("/cats", list);\n}',
      "b/src/main.ts": 'async function start() {\n  app.setGlobalPrefix("api");\n}',
      "b/src/dogs.ts": '@Controller("dogs")\nexport class Dogs {\n  @Get()\n  all() {}\n}',
    },
    ["/api/dogs", "/v2/cats"],
  ],
  [
    "FastAPI and Flask",
    {
      "shop/__init__.py": "",
      "shop/config.py": 'class Settings:\n    API: str = "/api/v1"',
      "shop/main.py":
        "from shop import items\nfrom shop.config import settings\napp = FastAPI()\napp.include_router(items.router, prefix=settings.API)\napp.include_router(items.other)",
      "shop/items.py":
        'router = APIRouter(\n    prefix="/items",\n)\nother = APIRouter(prefix="/other")\n@router.get("/")\ndef a(): pass\n@other.get("")\ndef b(): pass',
      "blog/__init__.py":
        'def create():\n    app = Flask(__name__)\n    from blog.auth import bp as auth_bp\n    app.register_blueprint(auth_bp, url_prefix="/auth")',
      "blog/auth/__init__.py": 'bp = Blueprint("auth", __name__, url_prefix="/replaced")',
      "blog/auth/views.py": 'from blog.auth import bp\n@bp.route("/login")\ndef login(): pass',
    },
    ["/api/v1/items", "/auth", "/other"],
  ],
  [
    "Django and its REST framework",
    {
      "site/settings.py": 'ROOT_URLCONF = "site.urls"',
      "site/urls.py": [
        "from shop import api",
        "urlpatterns = [",
        '    path("shop/", include("shop.urls")),',
        '    path("api/", include(api.router.urls)),',
        '    path("v2/", include([\n        path("inline/", view),\n    ])),',
        "]",
        "if settings.BASE:\n    urlpatterns = [path(settings.BASE, include(urlpatterns))]",
      ].join("\n"),
      "shop/__init__.py": "",
      "shop/urls.py": 'urlpatterns = [\n    path("cart/", cart),\n]',
      "shop/api.py":
        'from rest_framework import routers\nrouter = routers.SimpleRouter()\nrouter.register(r"orders", OrderViewSet)',
    },
    ["/api/orders", "/shop", "/v2/inline"],
  ],
  [
    "Go",
    {
      "go.mod": "module shop",
      "main.go": go(
        "main()",
        "r := gin.Default()",
        'v1 := r.Group("/v1")',
        'users.Register(db, v1.Group("/users"))',
        'client := v1.Group("/client")',
        'client.GET("", list)',
        'r.Group("/inline").Use(auth).POST("", add)',
      ),
      "users/routes.go": go("Register(db *DB, g *gin.RouterGroup)", 'g.GET("/:id", one)'),
      "lost/routes.go": go("Add(g *gin.RouterGroup)", 'g.GET("/lost", one)'),
      "chi/server.go":
        go(
          "Serve()",
          's.mux.Route("/api", func(r chi.Router) {',
          '\tr.Mount("/admin", admin())',
          "})",
        ) +
        'func admin() http.Handler {\n\tr := chi.NewRouter()\n\tr.Get("/", home)\n\treturn r\n}',
    },
    ["/api/admin", "/inline", "/v1/client", "/v1/users", "…/lost"],
  ],
  [
    "a helper that mounts whatever it is given",
    {
      "server.go": go("Add(at string, sub http.Handler)", "root.Mount(at, sub)"),
      "songs/api.go": go("routes()", "r := chi.NewRouter()", 'r.Get("/songs", list)'),
    },
    ["…/songs"],
  ],
  [
    "Laravel",
    {
      "app/Provider.php":
        "<?php\nRoute::group([\n    'prefix'     => 'v1',\n], function () {\n    require base_path('routes/old.php');\n});\nRoute::middleware('web')\n    ->group(base_path('routes/web.php'));\nRoute::prefix('hooks')\n    ->group(base_path('routes/hooks.php'));",
      "bootstrap/app.php": "<?php\n$app->withRouting(\n    api: __DIR__.'/../routes/api.php',\n);",
      "routes/old.php": "<?php\nRoute::get('books', $list);",
      "routes/api.php": "<?php\nRoute::get('pages', $list);",
      "routes/hooks.php": "<?php\nRoute::post('mail', $take);",
      "routes/web.php":
        "<?php\nRoute::prefix('admin')\n    ->group(function () {\n        Route::get('users', $list);\n    });\nRoute::get('home', $show);",
    },
    ["/admin", "/api/pages", "/home", "/hooks", "/v1/books"],
  ],
  [
    "Rails and Phoenix",
    {
      "config/routes.rb":
        'Rails.application.routes.draw do\n  namespace :api do\n    draw :shop\n  end\n  resources :people, path: "team"\nend',
      "config/routes/shop.rb": "resources :orders",
      "lib/router.ex":
        'defmodule Web.Router do\n  use Web, :router\n  scope "/api", Web do\n    scope path: "/v1" do\n      get "/posts", Posts, :index\n    end\n  end\nend',
    },
    ["/api/orders", "/api/v1/posts", "/team"],
  ],
  [
    "axum",
    {
      "Cargo.toml": '[package]\nname = "shop"',
      "src/main.rs":
        'mod users;\nfn app() -> Router {\n    Router::new()\n        .nest("/api", users::routes())\n        .nest("/v2", Router::new().route("/inline", get(h)))\n}',
      "src/users.rs":
        'pub fn routes() -> Router {\n    Router::new().route("/users", get(list))\n}',
    },
    ["/api/users", "/v2/inline"],
  ],
  [
    "constants and annotations",
    {
      "a/Paths.java":
        'package a;\npublic class Paths {\n  static final String API = "/rest";\n  static final String READER = API + "/reader";\n}',
      "a/Reader.java":
        "package a;\n@Path(Paths.READER)\npublic class Reader {\n  @GET\n  void all() {}\n}",
      "a/Root.java":
        'package a;\n@Path("/")\npublic class Root {\n  @GET\n  @Timed\n  @Path("/after")\n  void a() {}\n\n  @Path("/before")\n  @POST\n  void b() {}\n}',
      "a/Lost.java":
        'package a;\n@RequestMapping(Elsewhere.BASE)\npublic class Lost {\n  @GetMapping("/lost")\n  void a() {}\n}',
      "Orders.cs":
        '[Route("api/[controller]")]\npublic class OrdersController {\n    [HttpGet("{id}")]\n    public void One() {}\n}',
      "app.js":
        'const HEALTH = "/health";\nconst app = express();\napp.get(HEALTH, ok);\ncache.get(CACHE_KEY, done);',
    },
    ["/after", "/api/Orders", "/before", "/health", "/rest/reader", "…/lost"],
  ],
  [
    "a path that is not the first argument, and a class with none",
    {
      "A.java":
        '@RequestMapping(produces = "text/plain", value = "/api/a")\npublic class A {\n  @GetMapping("/x")\n  void a() {}\n}',
      "B.java":
        'public class B {\n  @RequestMapping(method = RequestMethod.GET, value = "/b")\n  void b() {}\n}',
      "both.kt":
        '@RequestMapping("/one")\nclass One {\n  class Body\n  @GetMapping("/a")\n  fun a() {}\n}\nclass Two {\n  @GetMapping("/two")\n  fun a() {}\n}',
      "cats.ts":
        '@Controller({ version: "1", path: "cats" })\nclass C {\n  @Get("all")\n  a() {}\n}',
      "Home.cs": "class HomeController : Controller {\n    [HttpPost]\n    void Save() {}\n}",
      "Items.cs": 'class Items : BaseApiController {\n    [HttpGet("new")]\n    void New() {}\n}',
    },
    ["/api/a", "/b", "/cats", "/one", "/two", "…/new"],
  ],
  [
    "options that are a path, and those that are not",
    {
      "config/routes.rb":
        'scope :module => "web" do\n  get "about"\nend\nresources :people, :path => "team"\nnamespace :site, path: nil do\n  resources :dogs\nend',
      "koa.js":
        'const app = new Koa(); // koa\nconst router = new Router();\nrouter.prefix("/api");\nrouter.get("/users", list);\napp.use(router.routes());',
      "main.py": 'app = FastAPI(openapi_prefix="/docs")\n@app.get("/items")\ndef a(): pass',
    },
    ["/about", "/api/users", "/dogs", "/items", "/team"],
  ],
  [
    "a constant's namesake in another file",
    {
      "app.js": [
        'import { Paths } from "./other.js";',
        "const app = express();",
        "const ADMIN_PATH = load();",
        "app.get(ADMIN_PATH, show);",
        "app.get(`/${process.env.SLUG}/a`, show);",
        "app.get(`/${Paths.CART}`, show);",
      ].join("\n"),
      "other.js":
        'export const SLUG = "slug";\nexport const ADMIN_PATH = "/admin";\nexport const Paths = {\n  CART: "cart",\n};',
    },
    ["/cart", "…/a"],
  ],
])("gives a route its whole prefix, or marks it as unknown: %s", async (_, files, expected) => {
  expect(await routesOf(files)).toEqual(expected);
});

test("takes no request for a route, however it is laid out", async () => {
  const requests = [
    'axios\n  .get("/then", { params })\n  .then((res) => res.data);',
    'const answer = await getApi().post("/awaited", body);',
  ].join("\n");
  expect(
    await routesOf({
      "client.js": `${requests}\nrouter.push("/");\napi.delete("/unheeded", { data });`,
      "server.js": `const app = express();\napp.get("/served", async () => await load());\n${requests}`,
      "plugin.js": 'export default (api) => {\n  api.get("/handled", (req, res) => res.end());\n};',
    }),
  ).toEqual(["/served", "…/handled"]);
});

test("marks the prefix as unknown under a variable, and in URLs that nothing includes", async () => {
  expect(
    await routesOf({
      "app.js":
        'const app = express();\nconst base = "/v2";\napp.use(base, require("./a"));\napp.use(options.root, require("./b"));',
      "a.js": `${express("/known")}module.exports = router;`,
      "b.js": `${express("/set")}module.exports = router;`,
      "site/settings.py": 'ROOT_URLCONF = "site.urls"',
      "site/urls.py": 'urlpatterns = [\n    path("home/", home),\n]',
      "blog/urls.py": 'urlpatterns = [\n    path("posts/", posts),\n]',
    }),
  ).toEqual(["/home", "/v2/known", "…/posts", "…/set"]);
});

test("counts the routes that go through a wrapper, and not the wrapper", async () => {
  const { routes, graph } = await scanOf({
    "Wrapper.cs": lines(4, () => "return builder.MapGet(pattern, handler);"),
    "Lists.cs": 'group.MapGet(GetLists);\ngroup.MapPut(UpdateList, "{id}");',
  });
  expect(routes?.items).toMatchObject([{ path: "Lists.cs", count: 2, names: { items: [] } }]);
  expect(JSON.stringify(graph)).not.toContain("registers");
});

test("shows no token that the pieces of a path spell", async () => {
  const rest = "z1B2c3D4e5".repeat(4).slice(0, 36);
  const { routes } = await scanOf({
    "app.js": `const app = express();\nconst END = "${rest}";\napp.post("/ghp_" + END, take);`,
  });
  expect(routes?.items).toMatchObject([{ count: 1, names: { items: [] } }]);
});

test("comes to an end on circles, and on lines that can be read in many ways", async () => {
  const attributes = lines(8, () => `#[allow(unused)] // ${"why ".repeat(15)}`);
  expect(
    await routesOf({
      "mounts.js": [
        lines(16, (at) => `const r${at} = express.Router();`),
        lines(256, (at) => `r${at % 16}.use("/in", r${at >> 4});`),
        'r0.get("/x", show);',
      ].join(""),
      "constant.js": `const app = express();\nconst A = \`${"${A}".repeat(50)}\`;\napp.get("/" + A + "/y", show);`,
      "main.rs": `#[cfg(test)]\n${attributes}fn a() {\n    app.route("/z", get(h));\n}`,
      "table.py": `DIGITS = "${"12".repeat(200_000)}"`,
    }),
  ).toEqual(["/z", "…/in", "…/y"]);
});

test("takes no example or template for a route", async () => {
  const example = '  use Web, :router\n  get "/posts", Posts, :index';
  expect(
    await routesOf({
      "lib/doc.ex": `defmodule Doc do\n  @moduledoc ~S'''\n${example}\n  '''\nend`,
      "lib/task.ex": `defmodule Task do\n  def help, do: """\n${example}\n  """\nend`,
      "make.js": 'const app = express();\nwrite(`\n${head}\napp.get("/made", show);\n`);',
      "help.py": 'HELP = """\n@app.get("/help")\n"""',
    }),
  ).toEqual([]);
});

test("says that there may be more, and what the mark for an unknown prefix means", async () => {
  const { sections } = overviewOf(await scanOf({ "loose.js": express("/loose") }));
  expect(sections.find(({ title }) => title === "Declared routes")).toMatchObject({
    rows: [["loose.js:2", "1 route", "…/loose"]],
    note: "A resource counts as one. A wrapper or a config file may register more. …/ is a prefix that could not be worked out.",
  });
});

test("takes no router that is given as a handler for a route", async () => {
  const mux = (name, path) =>
    go(name, "mux := http.NewServeMux()", `mux.HandleFunc("${path}", show)`, "return mux");
  expect(
    await routesOf({
      "go.mod": "module shop\n",
      "api/api.go": mux("New() http.Handler", "GET /v1/carts"),
      "auth/auth.go": mux("New() http.Handler", "POST /login"),
      "admin/admin.go": mux("New() http.Handler", "GET /users"),
      "main.go": go(
        "main()",
        "app := http.NewServeMux()",
        'app.Handle("/metrics", metrics())',
        'app.Handle("/v1/", api.New())',
        "login := auth.New()",
        'app.HandleFunc("POST /login", login.ServeHTTP)',
        'app.Handle("/admin/", http.StripPrefix("/admin", admin.New()))',
        "var handler http.Handler = app",
        "handler = logged(handler)",
        "root := http.NewServeMux()",
        'root.Handle("/", traced(handler))',
      ).replace("\n", '\nimport (\n\t"shop/admin"\n\t"shop/api"\n\t"shop/auth"\n)\n'),
    }),
  ).toEqual(["/admin", "/login", "/metrics", "/v1/carts"]);
});

test("names routes by their parameters where they have no literal start", async () => {
  const paths = ["/:owner", "/:owner/:repo", "/:owner/:repo/edit", "/{lang}/help", "/*"];
  expect(
    await routesOf({
      "app.js": `const app = express();\n${lines(5, (at) => `app.get("${paths[at]}", show);`)}`,
    }),
  ).toEqual(["/:owner", "/:owner/:repo", "/{lang}"]);
});

test("follows a group into a method that is called on what its package makes", async () => {
  const register = (path) => go("(s *Service) Register(g *echo.Group)", `g.GET("${path}", show)`);
  expect(
    await routesOf({
      "feeds/feeds.go": register("/atom"),
      "files/files.go": register("/raw"),
      "main.go": go(
        "main()",
        "e := echo.New()",
        'v1 := e.Group("/v1")',
        "feeds.New(db).Register(v1)",
      ),
    }),
  ).toEqual(["/v1/atom", "…/raw"]);
});

test("counts a Go handler that only uses a router, and none that hands on to it", async () => {
  const { routes } = await scanOf({
    "main.go": go(
      "main()",
      "shop := http.NewServeMux()",
      'shop.HandleFunc("GET /carts", show)',
      "admin := http.NewServeMux()",
      'admin.HandleFunc("/users", show)',
      "mux := http.NewServeMux()",
      'mux.Handle("/carts", logged(shop))',
      'mux.Handle("/files/{rest...}", logged(shop))',
      'mux.Handle("/admin/", logged(http.StripPrefix("/admin", admin)))',
      'mux.Handle("/map", describe(shop))',
      "counter := count(admin)",
      'mux.Handle("/stats", counter)',
    ),
  });
  expect(summary(routes)["main.go"].split(" ").toSorted()).toEqual([
    "/admin",
    "/carts",
    "/map",
    "/stats",
  ]);
});
