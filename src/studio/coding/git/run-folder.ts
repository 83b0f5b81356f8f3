import { join, resolve } from "node:path";

/** One coding run's folder. Deleting `directory` removes all of it. */
export interface RunFolder {
  directory: string;
  branch: string;
}

export const AUTHOR = { name: "Groundplan", email: "groundplan@localhost" };

/** The agent's clone. Nothing in it is trusted. */
export function cloneIn({ directory }: RunFolder): string {
  return join(resolve(directory), "clone");
}

/** Our own bare repository, which is made only once the agent has ended. */
export function resultIn({ directory }: RunFolder): string {
  return join(resolve(directory), "result.git");
}
