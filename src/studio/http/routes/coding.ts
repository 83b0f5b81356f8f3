import { readLog } from "../../coding/agent/log.ts";
import {
  cancelCodingRun,
  getCoding,
  getCodingRun,
  getDiff,
  getPatch,
  resumeCodingRun,
} from "../../coding/coding-runs.ts";
import { dispatchPackage, startCodingRun } from "../../coding/dispatch.ts";
import { getPrompt } from "../../coding/prepare-task.ts";
import {
  Coding,
  CodingLog,
  CodingPrompt,
  CodingRun,
  CodingRunInput,
  ConnectionChoice,
  Diff,
  DispatchInput,
  LogQuery,
  Patch,
} from "../../schemas/coding.ts";
import { route } from "../route.ts";

export const codingRoutes = [
  route({
    method: "post",
    path: "/packages/{id}/dispatch",
    who: "member",
    summary: "Dispatch an approved package, to the operator's coding agent if there is one",
    body: DispatchInput,
    returns: Coding,
    async handle({ backend, actor, id, body }) {
      await dispatchPackage(backend, id, actor, body);
      return getCoding(backend, id);
    },
  }),
  route({
    method: "get",
    path: "/packages/{id}/coding",
    who: "member",
    summary: "A package's latest coding run, and where another could go",
    returns: Coding,
    handle: ({ backend, id }) => getCoding(backend, id),
  }),
  route({
    method: "get",
    path: "/packages/{id}/prompt",
    who: "member",
    summary: "What a coding agent is told of a package",
    query: ConnectionChoice,
    returns: CodingPrompt,
    handle: ({ backend, id, query }) => getPrompt(backend, id, query.connection_id),
  }),
  route({
    method: "post",
    path: "/packages/{id}/coding_runs",
    who: "member",
    summary: "Hand a branch back to be checked, or run the agent again",
    body: CodingRunInput,
    returns: CodingRun,
    status: 202,
    handle: async ({ backend, actor, id, body }) =>
      getCodingRun(backend, await startCodingRun(backend, id, actor, body)),
  }),
  route({
    method: "get",
    path: "/coding_runs/{id}",
    who: "member",
    summary: "A coding run, with its steps and findings so far",
    returns: CodingRun,
    handle: ({ backend, id }) => getCodingRun(backend, id),
  }),
  route({
    method: "get",
    path: "/coding_runs/{id}/log",
    who: "member",
    summary: "What the agent has printed",
    query: LogQuery,
    returns: CodingLog,
    handle: ({ backend, id, query }) => readLog(backend, id, query.after),
  }),
  route({
    method: "get",
    path: "/coding_runs/{id}/diff",
    who: "member",
    summary: "The change, redacted",
    returns: Diff,
    handle: ({ backend, id }) => getDiff(backend, id),
  }),
  route({
    method: "get",
    path: "/coding_runs/{id}/patch",
    who: "member",
    summary: "The agent's commit as a patch",
    returns: Patch,
    handle: ({ backend, id }) => getPatch(backend, id),
  }),
  route({
    method: "post",
    path: "/coding_runs/{id}/cancel",
    who: "member",
    summary: "Stop a coding run, on whichever machine it is",
    returns: CodingRun,
    handle: ({ backend, id }) => cancelCodingRun(backend, id),
  }),
  route({
    method: "post",
    path: "/coding_runs/{id}/resume",
    who: "member",
    summary: "Review and deliver the work that a coding run has, without running the agent again",
    returns: CodingRun,
    status: 202,
    handle: ({ backend, id }) => resumeCodingRun(backend, id),
  }),
];
