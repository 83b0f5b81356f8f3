import {
  MutationCache,
  QueryCache,
  QueryClient,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import type { Job } from "#api";
import { ApiError } from "./api-error.ts";
import { api } from "./client.ts";

const WATCH_EVERY_MS = 700;

function statusOf(error: Error) {
  return error instanceof ApiError ? error.status : undefined;
}

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    // A Studio on this machine answers even when the browser thinks that it is offline.
    queries: { networkMode: "always", retry: (tries, error) => tries < 2 && statusOf(error) === 0 },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({
    onError(error, { queryKey }) {
      if (queryKey[0] !== "/session") noticeSignOut(error);
    },
  }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
});

function noticeSignOut(error: Error) {
  if (statusOf(error) === 401) void queryClient.invalidateQueries({ queryKey: ["/session"] });
}

/** What the API has at `path`. It is asked again and again while `isLive` says so. */
export function useResource<Data>(path: string, isLive?: (data: Data) => boolean) {
  return useQuery({
    queryKey: [path],
    queryFn: () => api.get<Data>(path),
    refetchInterval: ({ state }) => (state.data && isLive?.(state.data) ? WATCH_EVERY_MS : false),
  });
}

/** What changes with nobody at the keyboard, asked for at intervals while the page is in view. */
export function usePolled<Data>(path: string, refetchInterval: number) {
  return useQuery({ queryKey: [path], queryFn: () => api.get<Data>(path), refetchInterval });
}

/**
 * A change on the server. All that is on screen is then read again before `onDone` runs,
 * so no page has to know what else a change touches.
 */
export function useAction<Input = void, Answer = unknown>(
  send: (input: Input) => Promise<Answer>,
  onDone?: (answer: Answer) => unknown,
) {
  return useMutation({
    mutationFn: send,
    async onSuccess(answer) {
      await queryClient.invalidateQueries();
      await onDone?.(answer);
    },
    async onError(error) {
      if (statusOf(error) === 409) await queryClient.invalidateQueries();
    },
  });
}

export function isUnderWay(job: Pick<Job, "status"> | null | undefined) {
  return job?.status === "queued" || job?.status === "running";
}
