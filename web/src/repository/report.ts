import type { StoredReview, StoredScan } from "#api";

export type Scan = StoredScan["scan"];
export type Review = Extract<StoredReview["review"], { is_software_project: true }>;

/** All that is known of a repository: what was measured and, if it was asked, what a model made of it. */
export interface Report {
  scan: Scan;
  review?: Review;
  /** A file's page on the host, if there is one. */
  urlOf: (path: string) => string | undefined;
}

export function reportOf({ scan, link_prefix }: StoredScan, stored: StoredReview | null): Report {
  return {
    scan,
    review: stored?.review.is_software_project ? stored.review : undefined,
    urlOf: (path) =>
      link_prefix ? link_prefix + path.split("/").map(encodeURIComponent).join("/") : undefined,
  };
}
