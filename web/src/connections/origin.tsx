import { GitBranch, GitCommitHorizontal } from "lucide-react";

interface OriginProps {
  branch?: string | null;
  commit: string | null;
  dirty?: boolean;
}

/** Which code was read. */
export function Origin({ branch, commit, dirty }: OriginProps) {
  return (
    <>
      {branch && (
        <span className="inline-flex min-w-0 items-center gap-1 wrap-anywhere">
          <GitBranch role="img" aria-label="Branch" className="size-3.5" /> {branch}
        </span>
      )}
      {commit && (
        <span className="inline-flex items-center gap-1" title={commit}>
          <GitCommitHorizontal role="img" aria-label="Commit" className="size-3.5" />
          <span className="font-mono">{commit.slice(0, 7)}</span>
          {dirty && "with uncommitted changes"}
        </span>
      )}
    </>
  );
}
