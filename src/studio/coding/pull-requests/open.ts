import type * as z from "zod/mini";
import { badInput, outsideFailure } from "../../../base/errors.ts";
import { redact } from "../../../base/guard/redact.ts";
import { type Controls, step } from "../../../base/progress.ts";
import { oneLine, shortened } from "../../../base/text/phrases.ts";
import { type Address, knownHost } from "../../../code/hosts/address.ts";
import { type ApiAnswer, callApi, isRateLimited } from "../../../code/hosts/api.ts";
import { basicCredentials, type Login, withoutTokens } from "../../../code/hosts/logins.ts";
import { type HostedRepository, remoteOf } from "../../connections/hosted.ts";
import { onBitbucket } from "./bitbucket.ts";
import { onGithub } from "./github.ts";
import { onGitlab } from "./gitlab.ts";
import type { NewPullRequest, PullRequest } from "./host-api.ts";

interface OpenedPullRequest extends PullRequest {
  /** False if one was already there for the branch. */
  created: boolean;
}

const HOST_APIS = { github: onGithub, gitlab: onGitlab, bitbucket: onBitbucket };
/** Within what all three sites take. */
const LIMITS = { title: 240, text: 30_000 };

/** Opens a draft for a branch, unless one is open. So it is safe to call again after a crash. */
async function openDraft(
  address: Address,
  login: Login | undefined,
  wanted: NewPullRequest,
  signal: AbortSignal | undefined,
): Promise<OpenedPullRequest> {
  const host = knownHost(address);
  if (!host || !login) throw cannotAsk(address, host === undefined);
  const logins = [login];
  const cleaned = (text: string): string => redact(withoutTokens(text, logins));
  const { url, query, anyState, body, listed, opened } = HOST_APIS[host.kind](address.site, {
    ...wanted,
    title: shortened(oneLine(cleaned(wanted.title)), LIMITS.title),
    text: shortened(cleaned(wanted.text), LIMITS.text),
  });
  // Bitbucket's API tokens go with the account's email address.
  const isBasic = host.kind === "bitbucket" && login.user.includes("@");
  const authorization = isBasic ? `Basic ${basicCredentials(login)}` : `Bearer ${login.token}`;

  async function ask<Value>(
    schema: z.ZodMiniType<Value>,
    to: string,
    sent?: object,
  ): Promise<Value> {
    const answer = await callApi({ url: to, authorization, body: sent }, signal);
    const value = answer.status < 300 ? schema.safeParse(answer.json).data : undefined;
    if (value === undefined)
      throw refusal(address, answer, cleaned(errorMessagesIn(answer.json).join(" ")));
    return value;
  }
  const list = (more = {}): Promise<PullRequest[]> =>
    ask(listed, `${url}?${new URLSearchParams({ ...query, ...more }).toString()}`);
  const findOpen = async (): Promise<PullRequest | undefined> => (await list())[0];
  const findClosed = async ({ earlier }: NewPullRequest): Promise<PullRequest | undefined> =>
    earlier && (await list(anyState)).find(({ number }) => !earlier.includes(number));

  const existing = (await findOpen()) ?? (await findClosed(wanted));
  if (existing) return { ...existing, created: false };
  try {
    return { ...(await ask(opened, url, body)), created: true };
  } catch (error) {
    // Another worker may have been first, or only the answer was lost.
    const meanwhile = await findOpen().catch(() => undefined);
    if (meanwhile) return { ...meanwhile, created: false };
    throw error;
  }
}

function cannotAsk({ hostname }: Address, isKindUnknown: boolean): Error {
  return isKindUnknown
    ? badInput(
        "host_kind_unknown",
        `It is not known whether ${hostname} is GitHub, GitLab or Bitbucket.`,
        "Say which in the connection.",
      )
    : badInput("token_missing", "A pull request needs a token.", "Add one to the connection.");
}

function refusal({ hostname, name }: Address, answer: ApiAnswer, errorMessage: string): Error {
  if (isRateLimited(answer)) {
    return outsideFailure(
      "host_rate_limited",
      `${hostname} has had too many requests from here.`,
      "Try again later.",
    );
  }
  if ([401, 403, 404].includes(answer.status)) {
    return outsideFailure(
      "pull_request_no_access",
      `The token may not open pull requests on ${name}.`,
      "Give it that right (on GitLab, the api scope; a Bitbucket API token goes with its account's email address as the user), or open one by hand from the branch.",
    );
  }
  const cause = shortened(oneLine(errorMessage), 300) || `it answered with status ${answer.status}`;
  return outsideFailure(
    "pull_request_failed",
    `${hostname} did not open the pull request: ${cause.replace(/\.$/, "")}.`,
    "Try again, or open one by hand from the branch.",
  );
}

/** Each site nests its error messages differently, but under the same few keys. */
function errorMessagesIn(json: unknown, depth = 0): string[] {
  if (typeof json === "string") return [json];
  if (typeof json !== "object" || json === null || depth > 4) return [];
  return Object.entries(json).flatMap(([key, value]) =>
    /^(?:message|errors?|\d+)$/.test(key) ? errorMessagesIn(value, depth + 1) : [],
  );
}

/** Opens one draft pull or merge request for a pushed branch, or returns the one that is open. */
export async function openPullRequest(
  repository: HostedRepository,
  wanted: NewPullRequest,
  controls: Controls = {},
): Promise<OpenedPullRequest> {
  const { address, credentials } = remoteOf(repository, controls);
  step(controls, `Opening a draft pull request on ${address.name}`);
  return openDraft(address, credentials.logins[0], wanted, controls.signal);
}
