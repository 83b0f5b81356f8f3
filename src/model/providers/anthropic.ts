import { createAnthropic } from "@ai-sdk/anthropic";
import type { Connect } from "./provider.ts";
import { sdkClient } from "./sdk.ts";

export const connect: Connect = ({ modelId, baseUrl, apiKey, ...ways }) =>
  sdkClient(ways, (fetch) =>
    createAnthropic({ baseURL: baseUrl, apiKey, fetch }).messages(modelId),
  );
