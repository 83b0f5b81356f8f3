import { parseXml } from "@rgrove/parse-xml";
import { captures } from "./data.ts";
import { builtIn, type Dependency, type Reader, starts } from "./declared.ts";
import { elements, textAt } from "./xml.ts";

export const readPom: Reader = (text, { isAbove, isBeside }) => {
  const pom = parseXml(text, { ignoreUndefinedEntities: true });
  const expanded = (version: string): string =>
    version.replaceAll(
      /\$\{([\w.-]+)\}/g,
      (written, name: string) => textAt(pom, "project", "properties", name) ?? written,
    );
  const listed = (forTests: boolean): Dependency[] =>
    elements(pom, "project", "dependencies", "dependency")
      .filter((dependency) => (textAt(dependency, "scope") === "test") === forTests)
      .map((dependency) => [
        ["groupId", "artifactId"].map((part) => textAt(dependency, part)).join(":"),
        expanded(textAt(dependency, "version") ?? ""),
      ]);
  return {
    package: {
      ecosystem: "maven",
      name: textAt(pom, "project", "artifactId"),
      description: textAt(pom, "project", "description"),
      runtime: listed(false),
      development: listed(true),
    },
    commands: isAbove("pom.xml")
      ? []
      : builtIn(isBeside("mvnw") ? "./mvnw" : "mvn", "package", "test"),
    starts: starts("module", "program", "mainClass", captures(text, /<mainClass>([\w.]+)</g)),
  };
};
