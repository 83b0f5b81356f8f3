// `tsc -p web` checks this file, and nothing runs it. It fails if a marked call stops being an error.
import type { Intent, Member } from "../../src/studio/http/api-types.ts";
import { api } from "../../web/src/api/client.ts";

const id = "1";

(await api.get("/intents/{id}", { id })) satisfies Intent;
(await api.get("/studios/{id}/members", { id })).items satisfies Member[];
await api.patch("/studios/{id}/members/{user_id}", { id, user_id: id, body: { role: "owner" } });
await api.get("/checks/{id}/file", { id, query: { path: "a.ts", start: 1 } });
await api.post("/intents/{id}/checks", { id });

// @ts-expect-error There is no such path.
await api.get("/intent/{id}", { id });
// @ts-expect-error The path does not take that method.
await api.delete("/checks/{id}", { id });
// @ts-expect-error A parameter of the path is missing.
await api.delete("/studios/{id}/members/{user_id}", { id });
// @ts-expect-error The query is required.
await api.get("/checks/{id}/file", { id });
// @ts-expect-error The query has no such value.
await api.get("/intents/{id}/export", { id, query: { to: "pdf" } });
// @ts-expect-error The body is required.
await api.post("/studios/{id}/intents", { id });
// @ts-expect-error The body lacks its version.
await api.patch("/intents/{id}", { id, body: { title: "a" } });
// @ts-expect-error The body has no such field.
await api.post("/intents/{id}/checks", { id, body: { connection: id } });
// @ts-expect-error The route takes no body.
await api.post("/runs/{id}/stop", { id, body: { why: "a" } });
// @ts-expect-error The answer is of another type.
(await api.get("/intents/{id}", { id })) satisfies Member;
