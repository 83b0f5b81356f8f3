import { basename } from "node:path/posix";
import { folderOf } from "../../../base/text/paths.ts";
import { captures } from "../manifests/data.ts";
import { readerOf } from "../manifests/formats.ts";
import { joined } from "./paths.ts";

export const PYTHON_SETTINGS =
  /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|(?:pytest|tox|mypy)\.ini|requirements(?:[^/]*|\/[^/]+)\.txt)$/;

/** The keys by which build tools, pytest and type checkers name a folder of code. */
const FOLDER_KEY =
  /\b(?:where|from|sources|package[_-]dir|python-source|module-root|dev-mode-dirs|pythonpath|mypy_path|extraPaths)\s*=\s*(\[[^\]]{0,500}\]|["'][^"'\n]*["']|[\w./ ,:-]+$)|\bfind_(?:namespace_)?packages\(\s*(["'][^"'\n]*["'])/gm;
/** `package_dir`, as a dict, an inline table, a TOML table or lines of setup.cfg. */
const PACKAGE_DIR =
  /\bpackage[_-]dir(?:\s*=\s*(?:\{|dict\()([^})]{0,2000})[})]|\]\n([^[]{0,2000})| *=((?: *=.*)?(?:\n[ \t]+.*){0,50}))/g;
const PAIR = /["']?([\w.]{0,80})["']?[ \t]{0,40}[:=][ \t]*["']?([\w./-]+)/g;
/** Hatch and scikit-build list each package by its path. */
const PACKAGE_PATHS = /(?:^|\.)(?:packages|only-include)\s*=\s*\[([^\]{]{0,2000})\]/gm;
/** Hatch's and Polylith's tables of `"folder" = "package"`. */
const MOVED = /\.(?:sources|force-include|bricks)\]\n((?:\s*"[^"\n]+" *= *"[^"\n]*"){1,200})/g;
/** Flit's and uv's name for the one module that a project installs. */
const OWN_MODULE = /(?:\.module\]\s*name|\bmodule-name) *= *["'](\w+)["']/g;

interface PythonLayout {
  /** The folders whose packages and modules a project installs. */
  roots: string[];
  /** Packages whose folder has another name, as `{"shop": "src"}`. */
  renamed: [name: string, folder: string][];
  /** Modules that are installed by themselves: those listed, and the one named after the project. */
  modules: string[];
  /** The distribution's own name, and those that it depends on, spelled as modules. */
  name: string;
  required: string[];
}

/** setup.py is never run, so the three formats are read alike, by what they spell out. */
export function layoutOf(path: string, text: string): PythonLayout {
  const placed = (folder: string): string => joined(folderOf(path), folder);
  const pairs = [...text.matchAll(PACKAGE_DIR)].flatMap((match) =>
    Array.from(
      (match.slice(1).find(Boolean) ?? "").matchAll(PAIR),
      ([, name = "", folder = ""]) => ({ name, folder }),
    ),
  );
  for (const table of captures(text, MOVED))
    for (const [, folder = "", name = ""] of table.matchAll(/"(.+)" *= *"(.*)"/g))
      if (!name.includes(".")) pairs.push({ name: name.replaceAll("/", "."), folder });
  const holding = captures(text, PACKAGE_PATHS).flatMap((list) =>
    captures(list, /["']([\w./-]+)\/\w+\/?["']/g),
  );
  const named = [...text.matchAll(FOLDER_KEY)].flatMap(
    (match) => match.findLast(Boolean)!.match(/[\w./-]+/g) ?? [],
  );
  const listed =
    /\bpy[_-]modules\s*=\s*(\[[^\]]{0,2000}\]|.*(?:\n[ \t]+.*){0,50})/.exec(text)?.[1] ?? "";
  const project = /^[ \t]*name\s*=\s*["']?([\w.-]+)/m.exec(text)?.[1] ?? "";
  return {
    roots: [
      ...(path.endsWith(".txt") ? [] : ["src"]),
      ...named,
      ...holding,
      ...pairs.filter(({ name }) => name === "").map(({ folder }) => folder),
    ].map(placed),
    renamed: pairs
      .filter(({ name }) => name !== "")
      .map(({ name, folder }) => [name, placed(folder)]),
    modules: [...captures(text, OWN_MODULE), ...(listed.match(/\w+/g) ?? []), asModule(project)]
      .filter(Boolean)
      .map(placed),
    name: asModule(project),
    required: requiredBy(path, text).map(asModule),
  };
}

/** Lambda puts a layer's `python` folder on every function's path. */
export function isLambdaLayer(folder: string): boolean {
  return basename(folder) === "python" && /(?:\b|_)layer|Layer/.test(folder);
}

/** Odoo loads each folder that has a manifest into its own namespace. */
export function addonsIn(paths: readonly string[]): PythonLayout["renamed"] {
  return paths
    .filter((path) => basename(path) === "__manifest__.py")
    .map(folderOf)
    .map((folder) => [`odoo.addons.${basename(folder)}`, folder]);
}

function requiredBy(path: string, text: string): string[] {
  const alone = { path, isAbove: () => false, isBeside: () => false };
  try {
    return readerOf(path)?.(text, alone).package?.runtime.map(([name]) => name) ?? [];
  } catch {
    // The scan names a manifest that does not parse.
    return [];
  }
}

function asModule(distribution: string): string {
  return distribution.toLowerCase().replaceAll("-", "_");
}
