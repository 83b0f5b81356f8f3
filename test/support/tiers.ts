import { test } from "vitest";

/** Whether this is `npm test`, which needs only Node and git. */
export const IS_FAST_RUN = import.meta.env.MODE === "fast";

const leftOut = Object.assign(() => {}, { for: () => () => {} });

/** Like `test`, for one that needs another program, or kills a server. `npm test` leaves it out. */
export const slowTest = IS_FAST_RUN ? leftOut : test;
