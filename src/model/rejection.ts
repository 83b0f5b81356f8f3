import type { IncomingHttpHeaders } from "node:http";
import { z } from "zod";
import { parseJson } from "./json.ts";

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

/** The endpoint returned an error. The message is the endpoint's own, not yet redacted. */
export class Rejection extends Error {
  readonly response: HttpResponse;

  constructor(words: string, response: HttpResponse) {
    super(words);
    this.response = response;
  }
}

const errorSchema = z.union([
  z
    .string()
    .min(1)
    .transform((message) => ({ message, code: undefined })),
  z
    .object({
      message: z.string().min(1),
      code: z.unknown().optional(),
      // OpenRouter says only "Provider returned error", and puts the rest here.
      metadata: z.object({ raw: z.string() }).optional().catch(undefined),
    })
    .transform(({ message, code, metadata }) => ({
      message: metadata ? `${message}: ${metadata.raw}` : message,
      code,
    })),
]);

const holderSchema = z.object({ error: errorSchema }).transform(({ error }) => error);
const firstHolderSchema = z.tuple([holderSchema], z.unknown()).transform(([error]) => error);

/** Where endpoints put an error, whatever their status says. */
const reportedErrorSchema = z.union([
  holderSchema,
  firstHolderSchema,
  z.object({ choices: firstHolderSchema }).transform(({ choices }) => choices),
]);

const httpErrorSchema = z.coerce.number().int().min(400).max(599);

export function rejectionIn(response: HttpResponse): Rejection | undefined {
  const { status, headers, body } = response;
  if (status >= 300 && status < 400) {
    return new Rejection(
      `Moved to ${headers.location?.replace(/\?.*/, "") ?? "nowhere"}`,
      response,
    );
  }

  const content = parseJson(body);
  const error = reportedErrorSchema.safeParse(content).data;
  if (status >= 400 || content === undefined) {
    const words = (error ?? errorSchema.safeParse(content).data)?.message;
    return new Rejection(words ?? plainWordsOf(body), response);
  }
  // A gateway that has already sent 200 can only name the true status in the body.
  const trueStatus = httpErrorSchema.safeParse(error?.code).data ?? status;
  return error && new Rejection(error.message, { ...response, status: trueStatus });
}

/** The Responses API has two more places for an error in a stream. */
const eventErrorSchema = z.union([
  reportedErrorSchema,
  z.object({ response: holderSchema }).transform(({ response }) => response),
  z.object({ type: z.literal("error"), message: z.string(), code: z.unknown().optional() }),
]);

/** The error that one event of a stream reports, long after the status said that all was well. */
export function errorInEvent(event: string): Rejection | undefined {
  const error = event.includes('"error"') && eventErrorSchema.safeParse(parseJson(event)).data;
  if (!error) return undefined;
  // With no status in the event, assume a server error. Its message may still identify the cause.
  const status = httpErrorSchema.safeParse(error.code).data ?? 500;
  return new Rejection(error.message, { status, headers: {}, body: event });
}

/** Of a proxy's HTML error page, only the title is useful. */
function plainWordsOf(body: string): string {
  if (!body.trimStart().startsWith("<")) return body;
  return /<title>([^<]*)/i.exec(body)?.[1] ?? "";
}
