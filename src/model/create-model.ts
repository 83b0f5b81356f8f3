import { DEFAULTS } from "../base/settings/defaults.ts";
import type { ModelChoice } from "../base/settings/model-choice.ts";
import { withDeadline } from "./deadline.ts";
import { assertKey, resolveEndpoint } from "./endpoint.ts";
import type { Model } from "./model.ts";
import type { Refusals } from "./talk/talk.ts";

/** Checks the name and the address. Needs no key, and loads no SDK, until something is asked. */
export function createModel(choice: ModelChoice): Model {
  const endpoint = resolveEndpoint(choice);
  const seconds = choice.timeoutSeconds ?? DEFAULTS.model_timeout_seconds;
  const refusals: Refusals = {};
  return {
    name: endpoint.name,
    destination: endpoint.destination,
    async preview(question) {
      const { system, prompt } = (await import("./calls.ts")).firstCall(endpoint, question);
      return { system, prompt };
    },
    async ask(question, controls = {}) {
      assertKey(endpoint);
      const { ask } = await import("./ask.ts");
      return withDeadline(endpoint, seconds, controls, (timed) =>
        ask(endpoint, question, { ...controls, ...timed }),
      );
    },
    async talk(request, controls = {}) {
      assertKey(endpoint);
      const { talk } = await import("./talk/talk.ts");
      return withDeadline(endpoint, seconds, controls, (timed) =>
        talk(endpoint, refusals, request, { ...controls, ...timed }),
      );
    },
  };
}

/** A model that is about to be asked. It fails now, before any other work, if it could not be. */
export function openModel(choice: ModelChoice): Model {
  assertUsable(choice);
  return createModel(choice);
}

/** Throws whatever `ask` would throw before sending, such as for a missing key. */
export function assertUsable(choice: ModelChoice): void {
  assertKey(resolveEndpoint(choice));
}
