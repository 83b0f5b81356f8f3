import { parse } from "smol-toml";
import { at, captures, string, values } from "./data.ts";
import { builtIn, type Dependency, type Reader, starts } from "./declared.ts";

/** `testImplementation("group:name:1.0")`, or `api(libs.name)` from a version catalogue. */
const DEPENDENCY =
  /^[ \t]*(\w*(?:[iI]mplementation|[aA]pi|Only|Processor)|kapt|ksp)[ (]+(?:platform\()?(?:["']([\w.-]+:[\w.-]+):?([^"'\n]*)["']|(libs\.[\w.]+))/gm;
const FOR_RUNTIME = /^(?:implementation|api|runtimeOnly)$/;
const TASK = /^(?:task |tasks\.(?:register|create)(?:<\w+>)?\(["'])(\w+)/gm;
const MAIN_CLASS = /\bmainClass(?:Name)?(?:\.set\(| ?= ?)["']([\w.]+)["']/g;

/** A build script is a program, and is never run: only what it spells out is read. */
export const readGradle: Reader = (text, { isAbove, isBeside }) => {
  const listed = (forRuntime: boolean): Dependency[] =>
    [...text.matchAll(DEPENDENCY)]
      .filter((match) => FOR_RUNTIME.test(match[1]!) === forRuntime)
      .map(([, , name, version = "", alias]) => [name ?? alias!, version]);
  const tool = isBeside("gradlew") ? "./gradlew" : "gradle";
  const isPart = ["settings.gradle", "settings.gradle.kts"].some(isAbove);
  return {
    package: { ecosystem: "maven", runtime: listed(true), development: listed(false) },
    commands: builtIn(tool, ...(isPart ? [] : ["build", "test"]), ...captures(text, TASK)),
    starts: starts("module", "program", "mainClass", captures(text, MAIN_CLASS)),
  };
};

export const readVersionCatalogue: Reader = (text) => {
  const catalogue = parse(text);
  const runtime = values(catalogue.libraries).map((library): Dependency => {
    const coordinates =
      string(library) ??
      string(at(library, "module")) ??
      ["group", "name"].map((part) => string(at(library, part))).join(":");
    const [group, name, inline] = coordinates.split(":");
    const reference = string(at(library, "version", "ref"));
    const version = reference ? at(catalogue.versions, reference) : at(library, "version");
    return [`${group}:${name}`, inline ?? string(version) ?? ""];
  });
  return { package: { ecosystem: "maven", runtime, development: [] } };
};
