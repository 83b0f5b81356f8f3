const WITH_SCHEME = /^[a-z][a-z+]+:\/\//i;
/** `git@host:path` and `alias:path`, but not the `C:` of a Windows path. */
const SCP_LIKE = /^[^/\\:]{2,}:/;
/** Not one that git knows, but it must never be quoted back as the name of a folder. */
const LOGIN_FIRST = /^[^/\\@]+@[\w-]+\.[a-z.-]+\//i;
/** A browser shows these without their scheme. */
export const PUBLIC_SITE = /^(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org)\//i;

const HTTP_LOGIN = /(?<=^https?:\/\/)[^/]*@/i;
const PASSWORD = /(?<=:\/\/[^/:]*):[^/]*(?=@)/;

export function looksLikeAddress(text: string): boolean {
  return [WITH_SCHEME, SCP_LIKE, LOGIN_FIRST, PUBLIC_SITE].some((form) => form.test(text.trim()));
}

/** An address that leads to the same place, with nothing in it that could be a token. */
export function withoutLogin(address: string): string {
  if (!WITH_SCHEME.test(address.trim())) return address;
  const [, place = "", query] = /^([^?#]*)(?:\?([^#]*))?/.exec(address.trim()) ?? [];
  // Bitbucket Data Center names the branch in this parameter.
  const ref = query?.split("&").find((parameter) => parameter.startsWith("at="));
  return place.replace(HTTP_LOGIN, "").replace(PASSWORD, "") + (ref ? `?${ref}` : "");
}
