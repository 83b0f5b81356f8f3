// Holds src/, or the folder given, to the rules in layers.js.
import { readdirSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { PRIVILEGES, ROWS } from "./layers.js";
import { usesIn } from "./uses.js";

const root = process.argv[2] ?? fileURLToPath(new URL("../src", import.meta.url));
const files = readdirSync(root, { recursive: true, encoding: "utf8" })
  .filter((path) => /\.[cm]?tsx?$/.test(path))
  .map((path) => join(root, path));

const usesByPath = new Map(
  usesIn(files).map(({ file, uses }) => [relative(root, file).replaceAll(sep, "/"), uses]),
);

const problems = [...usesByPath].flatMap(([path, uses]) => {
  const unlisted = placesOf(path).find(({ row }) => !row);
  if (unlisted) return [`src/${path}:1 ${unlisted.part} has no row in scripts/layers.js`];
  return uses.flatMap((use) =>
    problemsWith(path, use).map((why) => `src/${path}:${use.line} ${why}`),
  );
});
problems.push(...circles());
if (files.length === 0) problems.push(`There is no source in ${root}, so nothing was checked.`);

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;

function problemsWith(path, { name, typeOnly }) {
  if (name === null) return ["imports a computed name, which can't be checked"];
  const isOurs = name.startsWith(".");
  const target = targetOf(path, name);
  return [
    ...(isOurs ? wrongWay(path, target) : []),
    ...(typeOnly ? [] : privilegeBreaches(path, target)),
  ];
}

function targetOf(path, name) {
  return name?.startsWith(".") ? posix.join(posix.dirname(path), name) : name;
}

function wrongWay(path, target) {
  if (target === "../package.json") return [];
  const [own, other] = [placesOf(path), placesOf(target)];
  const depth = own.findIndex(({ part }, at) => part !== other[at].part);
  if (depth < 0) return [];

  const [from, to] = [own[depth], other[depth]];
  if (!to.row) return [`imports ${target}, which is in no row`];
  if (to.row === from.row && to.row.independent)
    return [`may not import ${to.part}: it and ${from.part} know nothing of each other`];
  if (to.rank < from.rank) return [];
  return [`may not import ${to.part}: it comes after ${from.part}, which is for ${from.row.job}`];
}

/** Walks the imports depth first. One that leads back to a file on the way closes a circle. */
function circles() {
  const seen = new Set();
  function walk(path, way) {
    if (seen.has(path) || !usesByPath.has(path)) return [];
    seen.add(path);
    return usesByPath.get(path).flatMap(({ name, line }) => {
      const target = targetOf(path, name);
      if (!way.includes(target)) return walk(target, [...way, target]);
      const circle = [...way.slice(way.indexOf(target)), target].join(" → ");
      return [`src/${path}:${line} closes a circle of imports: ${circle}`];
    });
  }
  return [...usesByPath.keys()].flatMap((path) => walk(path, [path]));
}

function privilegeBreaches(path, target) {
  return PRIVILEGES.filter(
    ({ through, only }) =>
      through.some((name) => target === name || target.startsWith(`${name}/`)) &&
      !only.some((holder) => holder === path || (holder.endsWith("/") && path.startsWith(holder))),
  ).map(({ to, only, because }) => `may not ${to} (only ${only.join(", ")} may): ${because}`);
}

/** The part that holds a path in each layered folder around it, the outermost first. */
function placesOf(path, folder = "") {
  const rows = ROWS[folder];
  if (!rows) return [];
  const name = path.slice(folder.length).replace(/\/.*/, "/");
  const part = folder + name;
  const row = rows.find(({ parts }) => parts.includes(name));
  const rank = rows.flatMap(({ parts }) => parts).indexOf(name);
  return [{ part, row, rank }, ...placesOf(path, part)];
}
