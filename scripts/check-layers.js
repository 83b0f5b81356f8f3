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

const problems = usesIn(files).flatMap(({ file, uses }) => {
  const path = relative(root, file).replaceAll(sep, "/");
  const homeless = placesOf(path).find(({ row }) => !row);
  if (homeless) return [`src/${path}:1 ${homeless.part} has no row in scripts/layers.js`];
  return uses.flatMap((use) =>
    problemsWith(path, use).map((why) => `src/${path}:${use.line} ${why}`),
  );
});
if (files.length === 0) problems.push(`There is no source in ${root}, so nothing was checked.`);

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;

function problemsWith(path, { name, typeOnly }) {
  if (name === null) return ["imports a computed name, which can't be checked"];
  const isOurs = name.startsWith(".");
  const target = isOurs ? posix.join(posix.dirname(path), name) : name;
  return [...(isOurs ? wrongWay(path, target) : []), ...(typeOnly ? [] : trespasses(path, target))];
}

function wrongWay(path, target) {
  if (target === "../package.json") return [];
  const [own, other] = [placesOf(path), placesOf(target)];
  const depth = own.findIndex(({ part }, at) => part !== other[at].part);
  if (depth < 0) return [];

  const [from, to] = [own[depth], other[depth]];
  if (!to.row) return [`imports ${target}, which is in no row`];
  if (to.rank < from.rank) return [];
  return [`may not import ${to.part}: it comes after ${from.part}, which is for ${from.row.job}`];
}

function trespasses(path, target) {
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
