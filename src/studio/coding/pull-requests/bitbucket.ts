import * as z from "zod/mini";
import { dataCenterOf } from "../../../code/hosts/bitbucket.ts";
import type { Site } from "../../../code/hosts/host.ts";
import type { HostApi, NewPullRequest, PullRequest } from "./host-api.ts";

const link = z.object({ href: z.string() });
const end = z.object({ repository: z.nullish(z.object({ full_name: z.string() })) });
const cloudPull = z.object({
  id: z.int(),
  links: z.object({ html: link }),
  source: end,
  destination: end,
});
type CloudPull = z.infer<typeof cloudPull>;

const plain = ({ id, links }: CloudPull): PullRequest => ({ number: id, url: links.html.href });
/** A fork's branch may have the same name. */
const isOwn = ({ source, destination }: CloudPull): boolean =>
  source.repository?.full_name === destination.repository?.full_name;

const dataCenterPull = z.pipe(
  z.object({ id: z.int(), links: z.object({ self: z.tuple([link], link) }) }),
  z.transform(({ id, links }) => ({ number: id, url: links.self[0].href })),
);

export function onBitbucket(site: Site, { branch, base, title, text }: NewPullRequest): HostApi {
  const draft = { title, description: text, draft: true };
  const center = dataCenterOf(site);
  if (center) {
    const [from, to] = [`refs/heads/${branch}`, `refs/heads/${base}`];
    return {
      url: `${center.root}/rest/api/1.0/${center.repository}/pull-requests`,
      query: { state: "OPEN", direction: "OUTGOING", at: from },
      anyState: { state: "ALL" },
      body: { ...draft, fromRef: { id: from }, toRef: { id: to } },
      listed: z.pipe(
        z.object({ values: z.array(dataCenterPull) }),
        z.transform(({ values }) => values),
      ),
      opened: dataCenterPull,
    };
  }
  const api = site.origin.replace(/^https:\/\/(?=bitbucket\.org$)/, "https://api.");
  const fromBranch = `source.branch.name=${JSON.stringify(branch)}`;
  return {
    url: `${api}/2.0/repositories/${site.path}/pullrequests`,
    query: { q: `state="OPEN" AND ${fromBranch}`, pagelen: "50" },
    anyState: { q: `(state="OPEN" OR state="MERGED" OR state="DECLINED") AND ${fromBranch}` },
    body: {
      ...draft,
      source: { branch: { name: branch } },
      destination: { branch: { name: base } },
    },
    listed: z.pipe(
      z.object({ values: z.array(cloudPull) }),
      z.transform(({ values }) => values.filter(isOwn).map(plain)),
    ),
    opened: z.pipe(cloudPull, z.transform(plain)),
  };
}
