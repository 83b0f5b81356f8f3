import { posix } from "node:path";
import type { FileFacts, ParsedDefinition } from "../facts.ts";
import { indexBy } from "./lists.ts";

/** Something that a package declares. Types are written `package.Name`. */
interface Declared {
  name: string;
  /** The type that it is a member of. */
  owner?: string | undefined;
  /** None for a field: code that uses a field already has an edge to its type. */
  file?: string;
  /** The types that come with it: itself, its own type, or its results. */
  yields: readonly string[];
}

export interface GoPackage {
  name: string;
  files: readonly string[];
  /** Members are found under `.Name`. */
  declared: ReadonlyMap<string, Declared[]>;
}

const RESULTS = /\) (\([^()]*\)|[^()]*)$/;
const MARK = /\(\)$|,$/;
const TYPE_NAME = /\w+(?:\.\w+)?/g;

export function goPackage(
  name: string,
  paths: readonly string[],
  files: ReadonlyMap<string, FileFacts>,
): GoPackage {
  const all = paths.flatMap((file) => declaredIn(file, files.get(file)!, name));
  return {
    name,
    files: paths,
    declared: indexBy(all, (item) => [item.owner === undefined ? item.name : `.${item.name}`]),
  };
}

function declaredIn(
  file: string,
  { definitions, declares, imports }: FileFacts,
  home: string,
): Declared[] {
  function inFull(type: string): string {
    const [qualifier, name] = type.split(".");
    if (name === undefined) return `${home}.${type}`;
    const renamed = imports.find(({ alias }) => alias === qualifier);
    return renamed ? `${posix.basename(renamed.specifier)}.${name}` : type;
  }
  return [
    ...definitions.map((definition) => ({
      name: definition.name,
      owner: definition.parent && inFull(definition.parent),
      file,
      yields: typesOf(definition).map(inFull),
    })),
    ...declares.map((field) => {
      const [owner = "", name = "", ...types] = field.split(" ");
      return { name, owner: inFull(owner), yields: types.map(inFull) };
    }),
  ];
}

function typesOf({ kind, signature }: ParsedDefinition): string[] {
  const isCallable = kind === "function" || kind === "method";
  return (isCallable ? RESULTS.exec(signature)?.[1] : signature)?.match(TYPE_NAME) ?? [];
}

/**
 * The files that declare what one declaration uses. `qualifiers` has the packages that it can name,
 * with `*` for those that need no qualifier. Types are not checked: a method counts when its
 * receiver is in play, that is, named by the declaration or yielded by something else that it uses.
 */
export function filesUsed(
  references: readonly string[],
  qualifiers: ReadonlyMap<string, { home: GoPackage }[]>,
  inReach: readonly GoPackage[],
): string[] {
  const used: string[] = [];
  const inPlay = new Set<string>();
  // An embedded type is a member with no name, and comes into play with its owner.
  const members = new Set(["."]);

  function use({ file, yields }: Declared): void {
    if (file !== undefined) used.push(file);
    for (const type of yields) inPlay.add(type);
  }

  for (const reference of references) {
    const [head = "", member] = reference.split(".");
    const isQualified = member !== undefined && qualifiers.has(head);
    const name = (isQualified ? member : head).replace(MARK, "");
    const found = (qualifiers.get(isQualified ? head : "*") ?? []).flatMap(
      ({ home }) => home.declared.get(name) ?? [],
    );
    found.forEach(use);
    if (member !== undefined && !isQualified && (head === "" || found.length > 0))
      members.add(`.${member}`);
  }

  const waiting = new Set([...members].flatMap((member) => meaningsOf(member, inReach)));
  for (let before = Infinity; waiting.size < before;) {
    before = waiting.size;
    for (const member of waiting)
      if (inPlay.has(member.owner!) && waiting.delete(member)) use(member);
  }
  return used;
}

/** A member that is not called is assumed to be a field, if there is one of that name. */
function meaningsOf(member: string, inReach: readonly GoPackage[]): Declared[] {
  const all = inReach.flatMap(({ declared }) => declared.get(member.replace(MARK, "")) ?? []);
  const fields = all.filter(({ file }) => file === undefined);
  if (member.endsWith("()") || fields.length === 0) return all;
  // A field that is only passed on has no method called on it.
  return member.endsWith(",") ? [] : fields;
}
