// Installs the dependencies if the lockfile is newer. Prints only to stderr, so stdout stays the program's.
import { isStale, run } from "./checkout.js";

if (isStale("node_modules/.package-lock.json", ["package-lock.json"]))
  run("npm ci --include=dev --ignore-scripts --loglevel=error");
