import type { EntryKind } from "../code/languages/manifests/declared.ts";

/** A file that a framework or a tool starts by its name or place alone. */
export interface Convention {
  /** Matches the path from the folder of the manifest that the file belongs to. */
  path: RegExp;
  kind: EntryKind;
  why: string;
  /** The dependency or ecosystem that this manifest must declare. */
  needs?: RegExp;
}

const NEXT = /^next$/;
const NUXT = /^nuxt$/;
const SVELTEKIT = /^@sveltejs\/kit$/;
const RAILS = /^(?:rails|railties)$/;
const LARAVEL = /^laravel\//;
const SYMFONY = /^symfony\/(?:framework-bundle|symfony)$/;
const DJANGO = /^django$/i;
const JVM_WEB = /spring|quarkus|micronaut|dropwizard|jersey|ktor/;

const TABLE: [path: RegExp, kind: EntryKind, why: string, needs?: RegExp][] = [
  [/^(?:src\/)?(?:app\/(?:\[\w+\]\/)?layout|pages\/_app)\.[jt]sx?$/, "ui", "Next.js root", NEXT],
  [/^(?:src\/)?(?:middleware|proxy)\.[jt]s$/, "server", "Next.js middleware", NEXT],
  [
    /^(?:src\/)?(?:app\/(?:.*\/)?(?:page|route|layout)|pages\/.*)\.[jt]sx?$/,
    "route",
    "Next.js route",
    NEXT,
  ],
  [/^(?:app\/)?app\.vue$/, "ui", "Nuxt root", NUXT],
  [/^(?:app\/)?(?:pages|layouts|plugins|server\/(?:api|routes))\//, "route", "Nuxt route", NUXT],
  [/^src\/routes\/\+layout\.svelte$/, "ui", "SvelteKit root", SVELTEKIT],
  [/^src\/(?:routes\/(?:.*\/)?\+|hooks\.)/, "route", "SvelteKit route", SVELTEKIT],
  [/^app\/root\.[jt]sx$/, "ui", "React Router root", /^@(?:remix-run|react-router)\//],
  [/^app\/routes\//, "route", "React Router route", /^@(?:remix-run|react-router)\//],
  [/^(?:src\/)?app\/_layout\.[jt]sx?$/, "ui", "Expo Router root", /^expo-router$/],
  [/^(?:src\/)?app\//, "route", "Expo Router screen", /^expo-router$/],
  [/^src\/pages\//, "route", "Astro route", /^astro$/],
  [/^src\/main\.ts$/, "server", "NestJS entry", /^@nestjs\/core$/],
  [
    /^src\/(?:main|index)\.[jt]sx?$/,
    "ui",
    "the bundler's entry",
    /^(?:react-scripts|@angular\/cli|@vue\/cli-service)$/,
  ],

  [/(?:^|\/)manage\.py$/, "program", "Django's manage.py"],
  [/(?:^|\/)__main__\.py$/, "program", "runs with python -m"],
  [/^(?:src\/)?(?:\w+\/){0,1}[aw]sgi\.py$/, "server", "WSGI or ASGI application"],
  [
    /^(?:src\/)?(?:\w+\/)?(?:app|main)\.py$/,
    "server",
    "web application",
    /^(?:flask|fastapi|starlette|litestar|sanic|quart)$/i,
  ],
  [/^(?:src\/)?(?:\w+\/)?urls\.py$/, "server", "Django's root URLs", DJANGO],
  [/(?:^|\/)(?:urls|admin)\.py$/, "route", "Django route", DJANGO],
  [/^(?:src\/)?\w+\/settings(?:\/\w+)?\.py$/, "settings", "Django settings", DJANGO],
  [/(?:^|\/)management\/commands\/[a-z]\w*\.py$/, "script", "Django command"],

  [/^config\.ru$/, "server", "Rack application"],
  [/^config\/routes\.rb$/, "server", "Rails routes", RAILS],
  [/^config\/application\.rb$/, "server", "Rails application", RAILS],
  [/^app\/(?:controllers|jobs|channels|mailboxes)\//, "route", "Rails controller or job", RAILS],
  [/^config\/(?:initializers|environments)\//, "settings", "Rails settings", RAILS],
  [/^app\/javascript\/application\.[jt]s$/, "ui", "Rails script entry", RAILS],

  [
    /^(?:(?:public|web|www|htdocs)\/)?index\.php$|^web\/app\.php$/,
    "server",
    "PHP front controller",
  ],
  [/^artisan$/, "program", "Laravel console"],
  [/^bin\/console$/, "program", "Symfony console", SYMFONY],
  [/^routes\/\w+\.php$/, "server", "Laravel routes", LARAVEL],
  [/^config\/|ServiceProvider\.php$/, "settings", "Laravel settings", LARAVEL],
  [/^src\/(?:.*\/)?Controller\//, "route", "Symfony controller", SYMFONY],
  [/^src\/(?:.*\/)?Command\//, "script", "Symfony command", SYMFONY],

  [/^src\/main\.rs$/, "program", "Cargo binary"],
  [/^src\/lib\.rs$/, "library", "Cargo library"],
  [/(?:Controller|Resource|REST|Servlet|Routes)\.(?:java|kt)$/, "route", "web controller", JVM_WEB],
  [/\/\w*Application\.(?:java|kt)$/, "server", "the application class", JVM_WEB],
  [/(?:^|\/)MainActivity\.(?:java|kt)$/, "ui", "Android activity"],
  [/^Program\.cs$/, "program", ".NET program"],
  [/^Main\.cs$/, "library", "the assembly's main class"],
  [/^App\.a?xaml\.cs$/, "ui", ".NET application"],
  [/(?:^|\/)Controllers\/.*\.cs$/, "route", "ASP.NET controller"],
  [/^include\/.*\.h(?:pp)?$/, "library", "public header"],
  [/^lib\/\w+\/endpoint\.ex$/, "server", "Phoenix endpoint", /^phoenix$/],
  [/^lib\/main\.dart$/, "ui", "Flutter application", /^flutter$/],
  [/^(?:plugin\/[^/]+\.(?:lua|vim)|lua\/[^/]+(?:\/init)?\.lua)$/, "library", "editor plugin"],
  [/^main\.tf$/, "library", "Terraform root module"],
  [/^[^/]+\.go$/, "library", "the module's own package", /^go$/],
];

export const CONVENTIONS: readonly Convention[] = TABLE.map(([path, kind, why, needs]) => ({
  path,
  kind,
  why,
  needs,
}));
