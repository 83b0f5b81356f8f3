import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { locateHome } from "../../../src/base/settings/home.ts";

const USER = { HOME: "/u", USERPROFILE: "/u" };

function homeOn(platform, env) {
  const spy = vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  onTestFinished(() => spy.mockRestore());
  const { settingsFile, cacheDir, dataDir } = locateHome({ ...USER, ...env });
  return [settingsFile, cacheDir, dataDir];
}

const under = (root, ...paths) => paths.map((path) => join(root, path));

test.each(["/u/gp", "~/gp"])("GROUNDPLAN_HOME=%s holds everything", (GROUNDPLAN_HOME) => {
  expect(homeOn("linux", { GROUNDPLAN_HOME })).toEqual(
    under("/u/gp", "settings.json", "cache", "data"),
  );
});

test("Linux follows the XDG variables, but not empty or relative ones", () => {
  const env = {
    GROUNDPLAN_HOME: "",
    XDG_CONFIG_HOME: ".",
    XDG_CACHE_HOME: "/u/c",
    XDG_DATA_HOME: "",
  };
  expect(homeOn("linux", env)).toEqual(
    under("/u", ".config/groundplan/settings.json", "c/groundplan", ".local/share/groundplan"),
  );
});

test("macOS keeps to the user's Library", () => {
  const support = "Application Support/groundplan";
  expect(homeOn("darwin", {})).toEqual(
    under("/u/Library", `${support}/settings.json`, "Caches/groundplan", `${support}/data`),
  );
});

test("on Windows only the settings roam", () => {
  expect(homeOn("win32", { APPDATA: "/u/R", LOCALAPPDATA: "/u/L" })).toEqual(
    under("/u", "R/groundplan/settings.json", "L/groundplan/cache", "L/groundplan/data"),
  );
});
