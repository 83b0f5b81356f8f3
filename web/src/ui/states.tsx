import type { UseQueryResult } from "@tanstack/react-query";
import { Clock, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError } from "../api/api-error.ts";
import { Button, Spinner } from "./button.tsx";
import { Notice } from "./notice.tsx";
import { counted } from "./phrases.ts";
import { Prose } from "./prose.tsx";
import { useNow } from "./time.tsx";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-10 text-center">
      <span className="mb-3 grid size-9 place-items-center rounded-lg border bg-sunken text-faint">
        <Icon />
      </span>
      <p className="text-base font-medium">{title}</p>
      <p className="mt-1 text-balance text-soft">{children}</p>
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function Loading({ what }: { what: string }) {
  return (
    <output className="flex items-center justify-center gap-2 py-12 text-faint opacity-100 transition-opacity delay-200 starting:opacity-0">
      <Spinner /> Loading {what}…
    </output>
  );
}

/** An error's message and hint. A rate limit counts down to when it lifts. */
export function Failure({ error, onRetry }: { error: Error | null; onRetry?: () => void }) {
  if (!error) return null;
  const known = error instanceof ApiError ? error : undefined;
  if (known?.retryAt) return <Refusal message={known.message} until={known.retryAt} />;
  return (
    <Notice
      tone="bad"
      title={<Prose>{error.message}</Prose>}
      action={
        onRetry && (
          <Button size="small" onClick={onRetry}>
            Try again
          </Button>
        )
      }
    >
      <Prose>{known?.hint ?? "Reload the page, and try again."}</Prose>
    </Notice>
  );
}

function Refusal({ message, until }: { message: string; until: number }) {
  const seconds = Math.ceil((until - useNow(1000)) / 1000);
  const wait =
    seconds > 90 ? counted(Math.ceil(seconds / 60), "minute") : counted(seconds, "second");
  return (
    <Notice tone="warn" icon={Clock} title={message}>
      <span role="timer">{seconds > 0 ? `Try again in ${wait}.` : "You can try again now."}</span>
    </Notice>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  what: string;
  children: (data: Data) => ReactNode;
}

/** A query's three states. What has loaded stays in view if a refresh fails. */
export function Loaded<Data>({ query, what, children }: LoadedProps<Data>) {
  const isGone = query.error instanceof ApiError && [403, 404].includes(query.error.status);
  if (query.data !== undefined && !isGone) return children(query.data);
  if (query.error) return <Failure error={query.error} onRetry={() => void query.refetch()} />;
  return <Loading what={what} />;
}
