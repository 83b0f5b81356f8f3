import { posix } from "node:path";
import { parseXml } from "@rgrove/parse-xml";
import { builtIn, type Dependency, type Reader } from "./declared.ts";
import { elements, textAt } from "./xml.ts";

export const readMsBuild: Reader = (text, { path }) => {
  const project = parseXml(text, { ignoreUndefinedEntities: true });
  const references = ["PackageReference", "PackageVersion"].flatMap((name) =>
    elements(project, "Project", "ItemGroup", name),
  );
  const runtime: Dependency[] = [];
  const development: Dependency[] = [];
  for (const reference of references) {
    const setting = (name: string): string | undefined =>
      reference.attributes[name] ?? textAt(reference, name);
    const name = setting("Include");
    const scope = setting("PrivateAssets")?.toLowerCase() === "all" ? development : runtime;
    if (name !== undefined) scope.push([name, setting("Version") ?? ""]);
  }
  return {
    package: {
      ecosystem: "nuget",
      name: path.endsWith("proj") ? posix.parse(path).name : undefined,
      description: textAt(project, "Project", "PropertyGroup", "Description"),
      runtime,
      development,
    },
  };
};

export const readSolution: Reader = () => ({ commands: builtIn("dotnet", "build", "test") });
