import { createOpenAI } from "@ai-sdk/openai";
import type { Connect } from "./provider.ts";
import { sdkClient } from "./sdk.ts";

export const connect: Connect = ({ modelId, baseUrl, apiKey, ...ways }) =>
  sdkClient(
    ways,
    (fetch) => createOpenAI({ baseURL: baseUrl, apiKey, fetch }).responses(modelId),
    // Unless told not to, the Responses API keeps the request, and so the user's code.
    { openai: { store: false } },
  );
