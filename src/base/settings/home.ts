import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where Groundplan keeps its own files. None of them need exist yet. */
export interface Home {
  settingsFile: string;
  cacheDir: string;
  dataDir: string;
}

const APP = "groundplan";
const SETTINGS_FILE = "settings.json";

export function locateHome(env: Environment): Home {
  const windows = process.platform === "win32";
  const user = absolute(windows ? env.USERPROFILE : env.HOME) ?? homedir();

  if (env.GROUNDPLAN_HOME) {
    // No shell expands the `~` in a CI file or an editor's launch settings.
    const root = resolve(env.GROUNDPLAN_HOME.replace(/^~(?=$|[/\\])/, () => user));
    return homeIn(root, join(root, "cache"), join(root, "data"));
  }
  if (windows) return windowsHome(user, env);
  return process.platform === "darwin" ? macHome(user) : xdgHome(user, env);
}

function windowsHome(user: string, env: Environment): Home {
  const roaming = join(absolute(env.APPDATA) ?? join(user, "AppData", "Roaming"), APP);
  const local = join(absolute(env.LOCALAPPDATA) ?? join(user, "AppData", "Local"), APP);
  return homeIn(roaming, join(local, "cache"), join(local, "data"));
}

function macHome(user: string): Home {
  const support = join(user, "Library", "Application Support", APP);
  return homeIn(support, join(user, "Library", "Caches", APP), join(support, "data"));
}

function xdgHome(user: string, env: Environment): Home {
  return homeIn(
    join(absolute(env.XDG_CONFIG_HOME) ?? join(user, ".config"), APP),
    join(absolute(env.XDG_CACHE_HOME) ?? join(user, ".cache"), APP),
    join(absolute(env.XDG_DATA_HOME) ?? join(user, ".local", "share"), APP),
  );
}

function homeIn(settingsDir: string, cacheDir: string, dataDir: string): Home {
  return { settingsFile: join(settingsDir, SETTINGS_FILE), cacheDir, dataDir };
}

/** A relative folder would put the settings inside whichever repository the user stands in. */
function absolute(folder: string | undefined): string | undefined {
  return folder && isAbsolute(folder) ? folder : undefined;
}
