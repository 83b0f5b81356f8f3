import { z } from "zod";
import { auditPlan } from "../../src/audit/audit.ts";
import { documentOf } from "../../src/audit/plans/document.ts";
import { GroundplanError } from "../../src/base/errors.ts";
import { redact } from "../../src/base/guard/redact.ts";
import { markCitations } from "../../src/chat/citations.ts";
import { parseReading } from "../../src/check/reading.ts";
import { locateQuote } from "../../src/code/citations/locate-quote.ts";
import type { RepositoryIndex } from "../../src/code/index/repository-index.ts";
import { readerOf } from "../../src/code/languages/manifests/formats.ts";
import { readableContent } from "../../src/code/repo/content.ts";
import { findFiles } from "../../src/find/find.ts";
import { cleanIntent } from "../../src/find/intent.ts";
import { readReply } from "../../src/model/read-reply.ts";
import { redactedStream } from "../../src/model/talk/redacted-stream.ts";
import { plannedWork } from "../../src/verify/planned.ts";
import { shapesIn } from "../../src/verify/shapes.ts";
import { outsideThePlan } from "../../src/verify/unplanned.ts";
import { PACKAGES, PIPELINES, RUNNERS } from "../scan/manifest-samples.ts";

export interface Parser {
  /** Ordinary inputs to mutate, each with the path that tells its syntax. */
  samples: (readonly [path: string, text: string, ...unknown[]])[];
  /** May refuse the text with a `GroundplanError`. Any other error is a crash. */
  parse: (text: string, path: string, index: RepositoryIndex) => unknown;
}

const CODE = `// Totals.
export async function totalOf(cart: Cart, rate = 1): Promise<number> {
  const sum = cart.lines.reduce((all, line) => all + line.price * line.count, 0);
  if (sum > 100) {
    return round(sum * rate, "up");
  }
  return sum;
}
`;

/** The repository that plans, replies and intents are read against. */
export const REPOSITORY = { "src/cart.ts": CODE, "src/mail/send.py": "def send(to):\n  pass\n" };

const PLAN = `---
title: Totals
---
# Round the totals
<!-- a note -->
**Files:** \`src/{cart,tax}.ts\`, [send](src/mail/send.py#L1), src/**/*.py and src\\cart.ts:12.
- [ ] T001 Add \`taxOf(cart)\` to \`./src/cart.ts\`, and call the existing \`Cart.totalOf()\`.
  1. If it is not there, create src/tax.ts (new), e.g. as "tax.ts".
> - [x] ~~Delete \`send\`~~

| File | Change |
|---|---|
| src/cart.ts | Modify |

\`\`\`
src/
├── cart.ts   # change
\`\`\`
## Acceptance criteria
- A total is whole.
`;
const TASKS = `{"a": {"tasks": [{"id": 1, "title": "Edit src/cart.ts", "status": "pending", "subtasks": [{"id": 1, "details": "Call \`totalOf\`"}]}]}}`;
const READING = `{"verdict": "partial", "exists": [{"claim": "It sums.", "citations": [{"path": "src/cart.ts", "quote": "return sum;"}]}]}`;
const SPEECH = `<think>Hm.</think>It is **summed** in \`src/cart.ts:7\`: \`return sum;\` and at cart.ts#L2-L3:\n\`\`\`ts\nreturn sum;\n\`\`\`\nThat is all.\n`;
const SECRETS = `# password: use "x"\napi_key = os.environ.get("KEY", "s3same") or f(a, b)\nurl: postgres://app:s3same@db/x?token=a1\n- name: token\n  value: |\n    s3same\n<password>s3same</password> curl -u a:b -H 'Authorization: Bearer eyJa.b'\n-----BEGIN PRIVATE KEY-----\nMIIabc\n-----END PRIVATE KEY-----\n`;

/** Every parser of ours that is given text from outside. The index's files have a test of their own. */
export const PARSERS: Record<string, Parser> = {
  redaction: {
    samples: ["", "a.ts", "a.yml", "a.sh", "a.xml", "locales/de.yml"].map((path) => [
      path,
      SECRETS,
    ]),
    parse: (text, path) => redact(text, path || undefined),
  },
  "a file's bytes": {
    samples: [
      ["a.ipynb", '{"cells": [{"source": ["a\\n"], "outputs": [{"text": "b"}], "metadata": {}}]}'],
      ["a.yml", 'apiVersion: v1\nkind: Config\nusers:\n- "type": "é" ÀÁÂ\r\n'],
    ],
    parse: (text, path) => readableContent(path, Buffer.from(text, "latin1"), "utf-8"),
  },
  manifests: {
    samples: [...PACKAGES, ...RUNNERS, ...PIPELINES],
    parse(text, path) {
      try {
        return readerOf(path)!(text, { path, isAbove: () => false, isBeside: () => false });
      } catch (error) {
        // A scan names a manifest whose reader throws. A TypeError would be our mistake, not the file's.
        if (error instanceof TypeError) throw error;
      }
    },
  },
  intents: {
    samples: [
      ["", 'Totals in src/cart.ts:3 are "too low"\n  at Cart.totalOf (a/b.js:1:2) `send` 合计'],
    ],
    parse: (text, _, index) => findFiles(index, cleanIntent(text), 16),
  },
  "plans, as audit reads them": {
    samples: [
      ["plan.md", PLAN],
      ["tasks.json", TASKS],
    ],
    parse: (text, path, index) => auditPlan(index, [documentOf(text, path)]),
  },
  "plans, as verify and rounds read them": {
    samples: [["plan.md", PLAN]],
    parse(text, path, { snapshot }) {
      const packages = plannedWork([documentOf(text, path)], snapshot);
      const changes = [{ path: "src/cart.test.ts", how: "added" as const }];
      return outsideThePlan(packages, changes, { snapshot, planFiles: [] });
    },
  },
  definitions: {
    samples: [
      ["a.ts", CODE],
      ["a.py", "@route\nclass A:\n  def b(self):\n    # c\n    return 1\n"],
      ["a.java", "class A {\n  public static List<B> c(int d) {\n    return e;\n  }\n}\n"],
      ["a.c", "#ifdef A\nstatic int *b(char c)\n{\nout:\n  return 0;\n}\n"],
    ],
    parse: (text, path) => shapesIn(path, text.split("\n")),
  },
  quotes: {
    samples: [["", CODE]],
    parse: (text) => [locateQuote(text, CODE.slice(60), 1), locateQuote(text, text.slice(9), 1)],
  },
  readings: { samples: [["", `\`\`\`json\n${READING}\n\`\`\``]], parse: parseReading },
  "a model's answer": {
    samples: [["", `<think>{"a": 1}</think> Here:\n\`\`\`json\n${READING}\n\`\`\``]],
    parse: (text) => readReply({ text, ending: "complete" }, z.object({ verdict: z.string() })),
  },
  "a model's streamed reply": {
    samples: [["", SPEECH + SECRETS]],
    parse(text) {
      const stream = redactedStream(redact, () => {});
      for (let at = 0; at < text.length; at += 4) stream.add(text.slice(at, at + 4));
      return stream.end();
    },
  },
  "citations in a reply": {
    samples: [["", SPEECH]],
    parse: (text, _, { snapshot }) => markCitations(snapshot, text),
  },
};

/** What went wrong, unless the text was read or plainly refused. */
export async function crashOf(parse: () => unknown): Promise<unknown> {
  try {
    await parse();
  } catch (error) {
    if (!(error instanceof GroundplanError)) return error;
  }
}
