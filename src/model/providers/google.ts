import { createGoogleGenerativeAI } from "@ai-sdk/google";
import type { Connect } from "./provider.ts";
import { sdkClient } from "./sdk.ts";

export const connect: Connect = ({ modelId, baseUrl, apiKey, ...ways }) =>
  sdkClient(ways, (fetch) =>
    createGoogleGenerativeAI({ baseURL: baseUrl, apiKey, fetch }).languageModel(modelId),
  );
