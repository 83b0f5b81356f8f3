import { expect, test } from "vitest";
import { check, find } from "../../../src/library.ts";
import { repository } from "../../support/folders.ts";
import { gitHost } from "../../support/git-host.ts";
import { FILES, hostedShop, signInWithHelper } from "./shop.ts";

const ISSUE = { title: "Apply a coupon", text: "<!-- Fill this in -->\r\nIt lowers the total." };
const INTENT = "Apply a coupon\n\nIt lowers the total.";

test.for([
  ["github", "/issues/12#issuecomment-1"],
  ["gitlab", "/-/issues/12"],
])("an issue on %s serves as the intent", async ([kind, page]) => {
  const { shop, options } = await hostedShop({ kind });
  shop.issues.set(12, ISSUE);
  expect((await check(shop.address + page, options)).intent).toBe(INTENT);
});

test("the repository's token is not sent to an issue on another host", async () => {
  const { options } = await hostedShop();
  const other = await gitHost();
  const open = other.add("acme/open", FILES, { isPublic: true });
  open.issues.set(1, ISSUE);
  expect((await find(`${open.address}/issues/1`, options)).files[0].path).toBe("src/coupon.py");
  expect(other.requests.map(({ authorization }) => authorization)).toEqual([undefined]);
});

test("in a clone, a private issue is read with git's own credentials", async () => {
  const { host, shop, withoutToken } = await hostedShop();
  shop.issues.set(1, ISSUE);
  const repo = repository(FILES);
  const ask = () => check(`${shop.address}/issues/1`, { ...withoutToken, repo });
  await expect(ask()).rejects.toMatchObject({
    code: "issue_not_found",
    hint: expect.stringContaining("For a private one"),
  });
  signInWithHelper(host);
  expect((await ask()).intent).toBe(INTENT);
});

test.for([
  [301, "issue_moved"],
  [401, "issue_no_access"],
  [429, "host_rate_limited"],
  [200, "issue_unreadable"],
])("an answer of %d with no issue in it is %s", async ([status, code]) => {
  const { host, shop, options } = await hostedShop();
  host.intercept((_, response) => response.writeHead(status, { location: "/next" }).end("<html>"));
  await expect(find(`${shop.address}/issues/1`, options)).rejects.toMatchObject({ code });
  expect(host.requests).toHaveLength(status === 401 ? 2 : 1);
});

test("a public issue is read though the API refuses the repository's token", async () => {
  const { host, options } = await hostedShop({ kind: "gitlab" });
  const open = host.add("acme/open", FILES, { isPublic: true });
  open.issues.set(1, ISSUE);
  host.intercept(
    ({ url, headers }, response) =>
      url.startsWith("/api/") && headers.authorization && response.writeHead(403).end(),
  );
  expect((await check(`${open.address}/-/issues/1`, options)).intent).toBe(INTENT);
});

test("an address among other words is just text", async () => {
  const { host, shop, withoutToken } = await hostedShop();
  await find(`${shop.address}/issues/1 wants coupons`, {
    ...withoutToken,
    repo: repository(FILES),
  });
  expect(host.requests).toEqual([]);
});
