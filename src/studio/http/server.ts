import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { badInput, messageOf, systemCode } from "../../base/errors.ts";
import type { Backend } from "../backend/backend.ts";
import type { Config } from "../backend/config.ts";
import type { Log } from "../backend/log.ts";
import { connectForOperator } from "../operator/connect.ts";
import { setupToken } from "../people/setup.ts";
import type { Connection } from "../schemas/connections.ts";
import { startProcess } from "../worker/process.ts";
import { createApp } from "./app.ts";

export interface ServerOptions {
  host: string;
  port: number;
  /** False leaves all jobs to workers. */
  worksJobs: boolean;
  connect?: Parameters<typeof connectForOperator>[1];
}

export interface RunningServer {
  address: string;
  /** The one-time link, until there is an account. */
  setupUrl: string | null;
  connected: Connection | null;
  backend: Backend;
  /** Finishes the requests under way, hands its jobs back, and closes the database. */
  stop: () => Promise<void>;
}

const DRAIN_MS = 5000;
/** Keep-alive is longer than a proxy's usual minute, so that the proxy never reuses a closing connection. */
const TIMEOUTS = { requestTimeout: 60_000, keepAliveTimeout: 65_000 };

export async function startServer(
  config: Config,
  options: ServerOptions,
  log: Log,
): Promise<RunningServer> {
  const studio = await startProcess(config, log);
  const { backend } = studio;
  const listener = getRequestListener(createApp(studio).fetch, { overrideGlobalObjects: false });
  const server = createServer(TIMEOUTS, (request, response) => void listener(request, response));
  const stop = (): Promise<void> => drain(server).then(studio.stop);

  try {
    const connected = options.connect ? await connectForOperator(backend, options.connect) : null;
    const token = await setupToken(backend);
    const address = await listen(server, options);
    // Take jobs only once listening, so that a second server that finds the port in use touches none.
    if (options.worksJobs) await studio.work();
    const setupUrl = token ? `${config.publicUrl ?? address}/setup?token=${token}` : null;
    return { address, setupUrl, connected, backend, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function listen(server: Server, { host, port }: ServerOptions): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    if (systemCode(error) === "EADDRINUSE")
      throw badInput(
        "port_in_use",
        `Port ${port} is in use.`,
        "Give another with --port, or --port 0 for any free one.",
      );
    throw badInput(
      "cannot_listen",
      `The Studio can't listen there: ${messageOf(error)}.`,
      "Check --host and --port.",
    );
  }
  const bound = server.address();
  const name = host.includes(":") ? `[${host}]` : host;
  return `http://${name}:${typeof bound === "object" ? bound?.port : port}`;
}

async function drain(server: Server): Promise<void> {
  if (!server.listening) return;
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await once(server.close(), "close");
  clearInterval(idle);
  clearTimeout(deadline);
}
