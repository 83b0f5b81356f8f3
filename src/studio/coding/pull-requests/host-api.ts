import type * as z from "zod/mini";

export interface NewPullRequest {
  branch: string;
  /** The branch that it is to be merged into. */
  base: string;
  title: string;
  text: string;
  /**
   * Give it if an attempt that was cut short may have opened one: the numbers of the branch's pull
   * requests from before. Any other is then that attempt's, even if someone has closed it.
   */
  earlier?: number[];
}

export interface PullRequest {
  number: number;
  url: string;
}

/** How one site's API lists and opens the pull requests of one repository. */
export interface HostApi {
  /** Takes both the listing and the opening. */
  url: string;
  /** Selects the open ones from this branch. */
  query: Record<string, string>;
  /** Laid over `query`, it selects the closed and merged ones too. */
  anyState: Record<string, string>;
  /** A draft. */
  body: object;
  listed: z.ZodMiniType<PullRequest[]>;
  opened: z.ZodMiniType<PullRequest>;
}
