/** Gemini has no flag for it, so the line writes a policy that denies every tool. */
const GEMINI_POLICY = String.raw`printf "[[rule]]\ntoolName = \"*\"\ndecision = \"deny\"\npriority = 999\n" > no-tools.toml`;

/** Shell lines that make a coding agent a plain model: prompt in, answer out, its own tools off. */
export const READY_COMMANDS: ReadonlyMap<string, string> = new Map([
  [
    "command/claude",
    // `--tools` leaves MCP servers on, and `--strict-mcp-config` with no config turns them off.
    'claude -p --tools "" --strict-mcp-config --setting-sources user --no-session-persistence',
  ],
  [
    "command/codex",
    "codex exec --skip-git-repo-check --ephemeral --ignore-user-config --sandbox read-only " +
      "--disable shell_tool --disable unified_exec --disable apps -c web_search=disabled -",
  ],
  [
    "command/gemini",
    `${GEMINI_POLICY} && gemini --skip-trust --policy no-tools.toml --extensions none -p "Reply as asked above."`,
  ],
]);
