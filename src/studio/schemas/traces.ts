import { z } from "zod";
import { CheckRecord } from "../../check/record.ts";
import { Citation } from "../../code/citations/citation.ts";
import { Id, Job, line } from "./fields.ts";

const Layer = z.object({
  name: z.enum([
    "wording",
    "screens",
    "api",
    "settings",
    "rules",
    "records",
    "migrations",
    "tests",
    "docs",
  ]),
  label: z.string().optional().describe("Of `wording`: the first line's text, without its key."),
  shown: z.array(Citation).describe("The most telling line of each of the most telling files."),
  rest: z.string().describe("The other files, in words. Empty if there are none."),
});

export const Picture = CheckRecord.pick({ could_not_look: true, unsearched: true })
  .extend({
    subject: z.string().describe("A name or a path."),
    headline: z.string(),
    layers: z.array(Layer).describe("Those in which it was found."),
    notes: z.array(z.object({ title: z.string(), items: z.array(z.string()) })),
  })
  .meta({
    id: "Picture",
    description: "A trace, cut down to one screen. It is measured: no model is asked.",
  });

export const TraceInput = z.object({ subject: line(300).describe("A name or a file's path.") });

export const Trace = Job.pick({ status: true, steps: true, error: true, created_at: true })
  .extend({
    id: Id,
    check_id: Id,
    picture: Picture.nullable().describe(
      "Null until it is done. Its files open at `/checks/{check_id}/file`.",
    ),
    citation_links: z
      .record(z.string(), z.string())
      .describe("By `path:start-end`, each shown line on the host."),
  })
  .meta({ id: "Trace" });

export type Picture = z.infer<typeof Picture>;
export type Trace = z.infer<typeof Trace>;
