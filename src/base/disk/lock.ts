import { randomUUID } from "node:crypto";
import { rmSync, utimes } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { claim, claimsOn, type Purpose } from "./claims.ts";

const RENEW_EVERY_MS = 10_000;

/**
 * Runs `work` as the only writer of a folder, or of one `subject` in it. Each process writes its claim before
 * it looks for others, so two may both back off, but never both proceed.
 */
export async function withLockFile<Result>(
  folder: string,
  onWait: () => void,
  work: () => Promise<Result>,
  { subject = "", purpose = "writing" }: { subject?: string; purpose?: Purpose } = {},
): Promise<Result> {
  const tag = `${subject}-${randomUUID()}`;
  const isOfSubject = (file: string): boolean => basename(file).includes(`.${subject}-`);
  let own = claim(folder, purpose, tag);
  while (claimsOn(folder, purpose).some((file) => file !== own && isOfSubject(file))) {
    rmSync(own, { force: true });
    onWait();
    await sleep(50 + Math.random() * 150);
    own = claim(folder, purpose, tag);
  }
  const renewal = setInterval(() => utimes(own, new Date(), new Date(), () => {}), RENEW_EVERY_MS);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    rmSync(own, { force: true });
  }
}
