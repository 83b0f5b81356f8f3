/** The targets of the best match in a map such as `{"@/*": "src/*"}`, with the star filled in. */
export function mappedTargets<Target>(
  map: Record<string, Target>,
  specifier: string,
  pathsOf: (target: Target) => string[],
): string[] {
  if (Object.hasOwn(map, specifier)) return pathsOf(map[specifier]!);
  const [best] = Object.entries(map)
    .flatMap(([pattern, target]) => {
      const [before = "", after] = pattern.split("*");
      const fits = after !== undefined && specifier.startsWith(before) && specifier.endsWith(after);
      return fits ? [{ before, after, target }] : [];
    })
    .toSorted((a, b) => b.before.length - a.before.length);
  if (!best) return [];
  const star = specifier.slice(best.before.length, specifier.length - best.after.length);
  return pathsOf(best.target).map((path) => path.split("*").join(star));
}
