import { folderOf } from "../../../../base/text/paths.ts";
import { captures } from "../../manifests/data.ts";
import { type Fields, fieldsOf, readJson, stringsOf } from "../json.ts";
import { joined } from "../paths.ts";
import { type Alias, prefixAlias } from "./alias.ts";
import { SERVED } from "./customs.ts";

/** Deno's, a page's, and those of Rails and Symfony. */
export const IMPORT_MAP =
  /(?:^|\/)(?:deno\.jsonc?|[^/]*import[_.-]?map[^/]*\.(?:json|rb|php)|_?(?:index|base|layout|main|app|default|head)[\w.-]*\.(?:html|erb|ejs|hbs|njk|twig|liquid|jinja2?|j2))$|^(?:(?:public|static|www)\/)?[^/]+\.html$/;

const IN_PAGE = /<script[^<>]{0,200}\btype=["']?importmap[^<>]{0,200}>([^<]*)/g;
/** A template's call that gives a file's address, as in `{% static 'js/cart.js' %}`. */
const STATIC_FILE = /^\{[%{].*'\/?([^']+)'[^']*[%}]\}/;
const PIN = /^[ \t]*pin(_all_from)?[ (]+(?:[\w:]+\.root\.join\()?["']([^"'\n]+)["'](.*)/gm;
const SYMFONY_PATH = /'([^'\n]+)'\s*=>\s*\[\s*'path'\s*=>\s*'([^'\n]+)'/g;
/** Where Rails serves JavaScript from. */
const ASSET_FOLDERS = ["app/javascript", "vendor/javascript", "app/assets/javascripts"];

/** Rules that hold for the files below a path, or for the whole package. */
interface Scoped {
  scope?: string;
  aliases: Alias[];
}

export function readImportMaps(path: string, text: string): Scoped[] {
  if (path.endsWith(".rb")) return [{ aliases: [...text.matchAll(PIN)].map(pinned) }];
  if (path.endsWith(".php"))
    return [
      {
        aliases: Array.from(text.matchAll(SYMFONY_PATH), ([, name, file]) =>
          // A path with no leading dot is a logical one: in `assets`, or else a bundle's.
          prefixAlias(`${name}$`, file!.startsWith(".") ? [file!] : [`./assets/${file}`, file!]),
        ),
      },
    ];
  const maps = /\.jsonc?$/.test(path) ? [text] : captures(text, IN_PAGE);
  return maps.map(readJson).flatMap(({ imports, scopes }) => [
    ...Object.entries(fieldsOf(scopes)).map(([scope, map]) => ({
      scope: joined(folderOf(path), scope),
      aliases: aliasesOf(fieldsOf(map)),
    })),
    { aliases: aliasesOf(fieldsOf(imports)) },
  ]);
}

/** The longest key that fits decides. Deno also takes a package's key for its subpaths. */
function aliasesOf(map: Fields): Alias[] {
  return Object.entries(map)
    .toSorted(([a], [b]) => b.length - a.length)
    .map(([key, target]) => {
      const isExact = !key.endsWith("/") && !/^(?:npm|jsr):/.test(String(target));
      return prefixAlias(isExact ? `${key}$` : key, stringsOf(target).flatMap(served));
    });
}

/** An address from the root may be in any folder that a server takes for it. */
function served(target: string): string[] {
  const address = target.replace(STATIC_FILE, "/$1");
  return /^\/(?!\/)/.test(address) ? SERVED.map((folder) => `./${folder}${address}`) : [address];
}

function pinned([, isFolder, name = "", options = ""]: RegExpExecArray): Alias {
  const option = (key: string): string | undefined =>
    new RegExp(`\\b${key}: *["']([^"']*)`).exec(options)?.[1];
  if (isFolder) return prefixAlias(option("under") ?? "*", [`../${name}`]);
  const file = option("to") ?? name;
  // Vendored or not, a pin may be a package's, so the name itself comes last.
  return prefixAlias(`${name}$`, [
    ...ASSET_FOLDERS.map((folder) => `../${folder}/${file}`),
    `npm:${name}`,
  ]);
}
