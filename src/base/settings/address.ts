import { redact, REDACTED } from "../guard/redact.ts";

const LOGIN = /(?<=^|\/\/)[^/]*(?=@)/;
const SECRET_PARAMETER = /(?<=[?&][\w-]*(?:key|token|secret|password|sig)[\w-]*=)[^&]+/gi;

/** An address as it may be shown. One that this changes holds credentials, and is never saved. */
export function withoutCredentials(address: string): string {
  return redact(address.replace(LOGIN, REDACTED).replaceAll(SECRET_PARAMETER, REDACTED));
}
