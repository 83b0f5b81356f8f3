import { captures } from "./data.ts";
import type { Reader } from "./declared.ts";

/** Goes by lines, since these files are often templates that are not yet YAML. */
export const readKubernetes: Reader = (text) => {
  const jobs = text.split(/^---/m).flatMap((document) => {
    const kind = /^kind: (\w+)/m.exec(document)?.[1];
    if (kind === undefined || !/^apiVersion:/m.test(document)) return [];
    const name = /^ {2}name: (.+)/m.exec(document)?.[1];
    const images = captures(document, /^[ -]+image: (.+)/gm);
    return [{ name: name === undefined ? kind : `${kind} ${name}`, does: images.join("; ") }];
  });
  return jobs.length > 0 ? { pipeline: { kind: "deployment", system: "Kubernetes", jobs } } : {};
};

export const readTerraform: Reader = (text) => {
  const jobs = Array.from(
    text.matchAll(/^(?:resource "([\w-]+)"|module) "([\w-]+)"/gm),
    ([, type = "module", name]) => ({ name: `${type}.${name}`, does: "" }),
  );
  return jobs.length > 0 ? { pipeline: { kind: "deployment", system: "Terraform", jobs } } : {};
};
