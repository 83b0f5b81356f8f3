import { type Tool as Definition, ToolSchema } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Tool } from "./tool.ts";

/**
 * A tool as `tools/list` gives it. An agent carries every definition in every request, so this
 * leaves out what the SDK's own listing repeats for each tool: `$schema` and the protocol's defaults.
 */
export function definitionOf(tool: Omit<Tool, "run">): Definition {
  const { name, title, description, input, stores } = tool;
  const { properties, required } = z.toJSONSchema(input, { io: "input" });
  return ToolSchema.parse({
    name,
    title,
    description,
    inputSchema: { type: "object", properties, required },
    annotations: stores
      ? { readOnlyHint: false, destructiveHint: false, openWorldHint: false }
      : { readOnlyHint: true, openWorldHint: false },
  });
}
