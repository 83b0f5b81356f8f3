import { expect, test } from "vitest";
import { proxyFor } from "../../src/base/net/proxy.ts";
import { shop } from "../check/shop.ts";
import { cli } from "../support/cli.ts";
import { modelServer } from "../support/model-server.ts";
import { slowTest } from "../support/tiers.ts";
import { behindTls, certificate, proxyServer } from "../support/tls.ts";
import { KEY } from "./asking.ts";

test.for([
  ["https://api.model.test", "", true],
  ["http://api.model.test", "", false],
  ["https://localhost:8000", "", false],
  ["https://api.model.test", "*", false],
  ["https://api.model.test", "other.test, .MODEL.test", false],
  ["https://api.model.test", "*.model.test", false],
  ["https://api.model.test", "del.test", true],
  ["https://api.model.test", "model.test:443", false],
  ["https://api.model.test:8443", "model.test:443", true],
  ["https://192.0.2.7", "192.0.2.0/24", false],
  ["https://192.0.2.7", "2.7,192.0.2.0/30,192.0.2.0/99", true],
  ["https://[2001:db8::1]", "2001:db8::1", false],
] as const)("%s with NO_PROXY=%s takes the proxy: %s", ([address, NO_PROXY, isTaken]) => {
  const proxy = proxyFor(new URL(address), { HTTPS_PROXY: "proxy.test:3128", NO_PROXY });
  expect(proxy?.href).toBe(isTaken ? "http://proxy.test:3128/" : undefined);
});

test("a proxy that can't be used is not passed by, and not quoted", () => {
  const env = { https_proxy: "socks5://me:sesame@proxy.test" };
  expect(() => proxyFor(new URL("https://model.test"), env)).toThrow(/^(?!.*sesame).*NO_PROXY/);
});

slowTest(
  "a model is reached through a tunnel, which shows the proxy no key and spares no certificate",
  async () => {
    const tls = certificate("model.test");
    const { url, requests } = await modelServer(() => "It is there.");
    const proxy = await proxyServer(await behindTls(url, tls), "me:p@ss");
    const overTls = await behindTls(`http://${proxy.host}`, tls);
    const { run } = cli({
      cwd: shop().repo,
      env: {
        GROUNDPLAN_MODEL: "compatible/m",
        GROUNDPLAN_BASE_URL: "https://model.test/v1",
        GROUNDPLAN_API_KEY: KEY,
        NODE_EXTRA_CA_CERTS: tls.file,
        https_proxy: `http://me:p%40ss@${proxy.host}`,
        no_proxy: "other.test",
      },
    });
    const ask = (env) => run(["chat", "Is there an export?"], { env });

    for (const env of [{}, { https_proxy: `https://me:p%40ss@127.0.0.1:${overTls}` }])
      expect((await ask(env)).stdout).toContain("It is there.");
    expect(requests[0].headers).toMatchObject({
      host: "model.test",
      authorization: `Bearer ${KEY}`,
    });
    expect(requests[0].headers).not.toHaveProperty("proxy-authorization");
    expect(proxy.asked[0].url).toBe("model.test:443");
    expect(JSON.stringify(proxy.asked)).not.toContain(KEY);

    const refused = await ask({ https_proxy: `http://me:sesame@${proxy.host}` });
    expect(refused).toMatchObject({ status: 3, stderr: expect.stringContaining("valid login") });
    expect(refused.stderr).not.toContain("sesame");
    const misnamed = await ask({ GROUNDPLAN_BASE_URL: "https://wrong.test/v1" });
    expect(misnamed.stderr).toContain("NODE_EXTRA_CA_CERTS");
    expect(requests).toHaveLength(2);
  },
);
