import { writeFileSync } from "node:fs";
import { Command } from "commander";
import { fitPassageWeights, observePassages } from "./evidence/fit.ts";
import { readCases } from "./search/cases.ts";
import { observeAll } from "./search/observe.ts";
import { fitWeights } from "./search/train.ts";

const command = new Command("npm run fit --")
  .description("Fit the weights of files on all the cases, and write them into src/.")
  .argument("<cases...>", "case files, as JSON lines")
  .requiredOption("--clones <folder>", "holds a clone of each repository, as owner/name")
  .option("--keep <folder>", "save the searches there, and use those that are there")
  .option("--passages", "fit the weights of passages instead, on the edit sites of features")
  .parse();
const { clones, keep, passages } = command.opts<{
  clones: string;
  keep?: string;
  passages?: boolean;
}>();

const cases = command.args.flatMap(readCases);
const weights = passages
  ? fitPassageWeights(await observePassages(cases, { clones, keep }))
  : fitWeights(await observeAll(cases, clones, keep));
const lines = Object.entries(weights).map(
  ([name, weight]) => `  "${name}": ${JSON.stringify(weight, null, 1).replaceAll(/\s+/g, " ")}`,
);
const file = passages ? "src/check/evidence/weights.json" : "src/find/weights.json";
writeFileSync(
  new URL(file, import.meta.resolve("groundplan/package.json")),
  `{\n${lines.join(",\n")}\n}\n`,
);
console.log(`Fitted ${lines.length} signals into ${file}.`);
