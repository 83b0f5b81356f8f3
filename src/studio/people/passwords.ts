import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";

/** One of the settings that OWASP gives for scrypt. A change here needs a new `FORMAT`. */
const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 2 ** 26 };
const FORMAT = "scrypt1";

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("hex");
  return [FORMAT, salt, (await derive(password, salt)).toString("hex")].join(".");
}

/** Takes just as long without a stored hash, so that timing does not reveal who has an account. */
export async function isPassword(password: string, stored = ""): Promise<boolean> {
  const [, salt = "", hash = ""] = stored.split(".");
  const [given, expected] = [await derive(password, salt), Buffer.from(hash, "hex")];
  return given.length === expected.length && timingSafeEqual(given, expected);
}

function derive(password: string, salt: string): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(password.normalize("NFKC"), salt, 32, COST, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}
