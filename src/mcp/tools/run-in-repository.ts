import { asksForHistory } from "../../code/sandbox/no-history.ts";
import { RUN_IN_REPOSITORY } from "../../code/sandbox/tool.ts";
import { explore } from "../../local/explore.ts";
import { paragraphs, tool } from "../tool.ts";

const SANDBOXES = { bubblewrap: "bubblewrap", "just-bash": "just-bash, which has no git" };

export const runInRepository = tool({
  name: RUN_IN_REPOSITORY.name,
  title: "Run a command",
  description: RUN_IN_REPOSITORY.description,
  input: RUN_IN_REPOSITORY.inputSchema,
  async run({ command }, options) {
    const { stdout, stderr, exit_code, sandbox } = await explore(command, options);
    return paragraphs(
      stdout.trimEnd(),
      stderr !== "" && `stderr:\n${stderr.trimEnd()}`,
      asksForHistory(command) && "For past commits, call find_code with `history: true`.",
      `[Exit status ${exit_code}, in ${SANDBOXES[sandbox]}.]`,
    );
  },
});
