import { onTestFinished, vi } from "vitest";
import { folder } from "../../support/folders.ts";
import { gitHost } from "../../support/git-host.ts";

export const FILES = {
  "src/cart.py": "total = 1\n",
  "src/coupon.py": "def apply_coupon(cart, coupon):\n    return cart.total - coupon.amount\n",
};

/** A private repository on a host, and the options with which its owner reads it. */
export async function hostedShop(site = {}) {
  const host = await gitHost(site);
  const shop = host.add("acme/shop", FILES);
  const home = folder();
  const progress: string[] = [];
  const options = {
    repo: shop.address,
    env: { GROUNDPLAN_HOME: home, GROUNDPLAN_GIT_TOKEN: host.token },
    onProgress: ({ message }) => void progress.push(message),
  };
  const withoutToken = { ...options, env: { GROUNDPLAN_HOME: home } };
  return { host, shop, home, options, withoutToken, progress };
}

/** Sets a variable that git inherits, for one test. */
export function setVariable(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export function signInWithHelper({ origin, user, token }) {
  const helper = `"!f() { echo username=${user}; echo password=${token}; }; f"`;
  const root = folder({ config: `[credential "${origin}"]\nhelper = ${helper}\n` });
  setVariable("GIT_CONFIG_GLOBAL", `${root}/config`);
}
