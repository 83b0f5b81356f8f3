import { readdirSync, readFileSync } from "node:fs";
import { z } from "zod";
import { SETTING_KEYS } from "../../src/base/settings/schema.ts";
import { declareProgram } from "../../src/cli/program.ts";
import * as library from "../../src/library.ts";
import { TOOLS } from "../../src/mcp/tools/table.ts";
import { describeApi } from "../../src/studio/http/openapi.ts";
import { ROUTES } from "../../src/studio/http/routes/table.ts";

const SCHEMAS = new URL("../../schemas/", import.meta.url);

/** Everything that a program can be written against, one promise to a line. */
export const SURFACE = {
  library: async () => (await import("./type-lines.ts")).libraryLines(Object.keys(library)),
  commands: () => commands().flatMap(commandLines),
  settings: () => SETTING_KEYS,
  mcp: () =>
    TOOLS.flatMap(({ name, input }) => schemaLines(name, z.toJSONSchema(input, { io: "input" }))),
  schemas: () =>
    readdirSync(SCHEMAS).flatMap((name) =>
      schemaLines(
        name.replace(".schema.json", ""),
        JSON.parse(readFileSync(new URL(name, SCHEMAS), "utf8")),
      ),
    ),
  routes: routeLines,
};

/** Every command and subcommand, with the words that name it. */
export function commands(command = declareProgram(), words = []) {
  return [
    { command, words },
    ...command.commands.flatMap((inner) => commands(inner, [...words, inner.name()])),
  ];
}

function commandLines({ command, words }) {
  const name = ["groundplan", ...words].join(" ");
  const flags = command.options.flatMap(({ long, required, argChoices }) =>
    (argChoices ?? [required ? "VALUE" : ""]).map((value) => `${name} ${long} ${value}`.trim()),
  );
  const operands = command.registeredArguments.map((_, at) => `${name} ARGUMENT${at + 1}`);
  return [name, ...command.aliases().map((alias) => `${name} = ${alias}`), ...operands, ...flags];
}

function routeLines() {
  const api = describeApi(ROUTES);
  const named = Object.entries(api.components.schemas ?? {});
  const operations = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { parameters = [], requestBody, responses }]) => {
      const name = `${method.toUpperCase()} ${path}`;
      const bodies = [["takes", requestBody], ...Object.entries(responses)];
      return [
        name,
        ...parameters.filter((each) => each.in === "query").map((each) => `${name} ?${each.name}`),
        ...bodies.flatMap(([label, body]) =>
          schemaLines(`${name} ${label}`, body?.content?.["application/json"]?.schema),
        ),
      ];
    }),
  );
  return [...operations, ...named.flatMap(([name, schema]) => schemaLines(name, schema))];
}

export function schemaLines(path, schema) {
  if (typeof schema !== "object") return [];
  const { $ref, $defs = {}, anyOf = [], oneOf = [], allOf = [], properties = {} } = schema;
  const values = schema.enum ?? ("const" in schema ? [schema.const] : undefined);
  const own = $ref
    ? [$ref.split("/").at(-1)]
    : (values?.map((value) => JSON.stringify(value)) ?? [schema.type ?? []].flat());
  return [
    ...own.map((what) => `${path}: ${what}`),
    ...[...anyOf, ...oneOf, ...allOf].flatMap((member) => schemaLines(path, member)),
    ...schemaLines(`${path}[]`, schema.items),
    ...schemaLines(`${path}.*`, schema.additionalProperties),
    ...Object.entries(properties).flatMap(([key, inner]) => schemaLines(`${path}.${key}`, inner)),
    ...Object.entries($defs).flatMap(([name, inner]) => schemaLines(`${path}#${name}`, inner)),
  ];
}
