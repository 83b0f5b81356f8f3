import { UTF8 } from "../text/decode.ts";

/** Encodings by the folder or address of a repository. A folder covers the repositories in it. */
export type Encodings = Readonly<Record<string, string>>;

export const EVERY_REPOSITORY = "*";

/** The encoding named for this repository, or else for the nearest folder around it. */
export function encodingFor(encodings: Encodings, repository: string): string {
  const [nearest = EVERY_REPOSITORY] = Object.keys(encodings)
    .filter((place) => asFolder(repository).startsWith(asFolder(place)))
    .toSorted((a, b) => b.length - a.length);
  return encodings[nearest] ?? UTF8;
}

function asFolder(path: string): string {
  return path.replaceAll("\\", "/").replace(/\/?$/, "/");
}
