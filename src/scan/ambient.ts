/** The system, the shell, sshd, git or a CI service sets these variables, and they say nothing of the project. */
export const AMBIENT =
  /^(?:HOME\w*|PATH(?:EXT)?|PWD|USER(?:NAME|PROFILE)?|SHELL|TERM\w*|LANG|LC_\w+|TZ|TMP(?:DIR)?|TEMP|EDITOR|VISUAL|(?:LOCAL)?APPDATA|PROGRAM(?:DATA|FILES)|COMSPEC|XDG_\w+|SSH_(?:AUTH_SOCK|CLIENT|CONNECTION|ORIGINAL_COMMAND|TTY)|GIT_(?:DIR|INDEX_FILE|PROTOCOL|PUSH_OPTION_\w+|WORK_TREE)|NO_COLOR|CI|NODE_ENV|PYTHON\w+|BUNDLE_\w+|CARGO_\w+|npm_\w+)$/i;
