import { expect, test } from "vitest";
import { holdsCredentials } from "../../../src/base/guard/credential-file.ts";
import { pem } from "./made-up.ts";

const key = pem().join("\n");
const serviceAccount = JSON.stringify({ type: "service_account", private_key: key }, null, 2);
const kubeconfig = "apiVersion: v1\nclusters:\n- cluster:\n    server: x\ncontexts: []\nusers: []";

test.each([
  ["project-4f2a.json", serviceAccount],
  ["deploy/staging.yaml", kubeconfig],
  ["deploy/config", kubeconfig],
  ["deploy/github", pem("OPENSSH PRIVATE KEY").join("\n")],
  ["signing.js", key],
  ["notes.txt", `\n${key}`],
  ["login.ini", "[default]\naws_secret_access_key = x"],
  ["auth.json", '{"http-basic": {}}'],
  ["state.json", '{"terraform_version": "1.9.0", "lineage": "x"}'],
])("%s is known by its contents", (path, text) => {
  expect(holdsCredentials(path, Buffer.from(text))).toBe(true);
});

test.each([
  ["empty.json", ""],
  ["package.json", '{"type": "module"}'],
  ["login.py", `EXAMPLE = ${serviceAccount}`],
  ["docs/clusters.md", kubeconfig],
  ["envoy.yaml", "clusters:\n- name: api"],
  ["ca.crt", pem("CERTIFICATE").join("\n")],
])("%s is an ordinary file", (path, text) => {
  expect(holdsCredentials(path, Buffer.from(text))).toBe(false);
});
