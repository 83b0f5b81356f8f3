import type { Failure } from "#api";
import { ApiError } from "./api-error.ts";

const NO_ANSWER = {
  code: "no_answer",
  message: "The Studio did not answer.",
  hint: "Check your connection, and that `groundplan serve` is running. Then try again.",
};

const SIGNED_OUT = {
  code: "not_signed_in",
  message: "Your sign-in had ended, so that was not done.",
  hint: "Once you are signed in, try again.",
};

/** The one place where an answer is taken to be of the type that the API declares. */
async function request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers: body && { "content-type": "application/json" },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(0, NO_ANSWER);
  });
  if (!response.ok) throw await failureOf(response);
  // oxlint-disable-next-line typescript/no-unsafe-return
  return JSON.parse((await response.text()) || "null");
}

async function failureOf(response: Response) {
  // A proxy in front of the Studio fails in words of its own.
  const said: unknown = await response.json().catch(() => undefined);
  if (!isFailure(said)) return new ApiError(response.status, NO_ANSWER);
  if (said.error.code === SIGNED_OUT.code) return new ApiError(response.status, SIGNED_OUT);
  const wait = said.error.retry_after_seconds;
  return new ApiError(response.status, said.error, wait && Date.now() + wait * 1000);
}

function isFailure(said: unknown): said is Failure {
  return said instanceof Object && "error" in said && said.error instanceof Object;
}

export const api = {
  get: <Answer>(path: string) => request<Answer>("GET", path),
  post: <Answer = null>(path: string, body: object = {}) => request<Answer>("POST", path, body),
  put: <Answer = null>(path: string, body: object) => request<Answer>("PUT", path, body),
  patch: <Answer = null>(path: string, body: object) => request<Answer>("PATCH", path, body),
  delete: <Answer = null>(path: string) => request<Answer>("DELETE", path),
};

/** `?a=1&b=2`, less whatever is empty. */
export function queryString(values: Record<string, string | number | null | undefined>) {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    value ? [[name, String(value)]] : [],
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs).toString()}` : "";
}
