import { listRuns } from "../../pilot/list-runs.ts";
import { getAutoPilot, getRun } from "../../pilot/panel.ts";
import { resumeRun, startRun, stopRun } from "../../pilot/runs.ts";
import { AutoPilot, ListedRun, ResumeInput, Run, RunInput } from "../../schemas/runs.ts";
import { listOf, route } from "../route.ts";

export const runRoutes = [
  route({
    method: "get",
    path: "/intents/{id}/auto-pilot",
    who: "member",
    summary: "An intent's latest run, and the choices for another",
    returns: AutoPilot,
    handle: ({ backend, actor, id }) => getAutoPilot(backend, actor.studioId, id),
  }),
  route({
    method: "get",
    path: "/intents/{id}/runs",
    who: "member",
    summary: "An intent's last 50 runs, newest first",
    returns: listOf(ListedRun),
    handle: async ({ backend, id }) => ({
      items: await listRuns(backend, (where) => where("runs.intent_id", "=", id)),
    }),
  }),
  route({
    method: "post",
    path: "/intents/{id}/runs",
    who: "member",
    summary: "Start Auto Pilot on an intent, or on one of its workstreams",
    body: RunInput,
    returns: Run,
    status: 202,
    handle: async ({ backend, actor, id, body }) =>
      getRun(backend, await startRun(backend, actor, id, body)),
  }),
  route({
    method: "get",
    path: "/studios/{id}/runs",
    who: "member",
    summary: "A studio's last 50 runs, newest first",
    returns: listOf(ListedRun),
    handle: async ({ backend, id }) => ({
      items: await listRuns(backend, (where) => where("runs.studio_id", "=", id)),
    }),
  }),
  route({
    method: "get",
    path: "/runs/{id}",
    who: "member",
    summary: "A run, with its stages so far",
    returns: Run,
    handle: ({ backend, id }) => getRun(backend, id),
  }),
  route({
    method: "post",
    path: "/runs/{id}/stop",
    who: "member",
    summary: "Stop a run, so that it can be resumed",
    returns: Run,
    handle: ({ backend, actor, id }) => stopRun(backend, actor, id).then(() => getRun(backend, id)),
  }),
  route({
    method: "post",
    path: "/runs/{id}/resume",
    who: "member",
    summary: "Go on with a run that was stopped, or that failed",
    body: ResumeInput,
    returns: Run,
    status: 202,
    handle: ({ backend, actor, id, body }) =>
      resumeRun(backend, actor, id, body).then(() => getRun(backend, id)),
  }),
];
