import { type Backend, openBackend } from "../backend/backend.ts";
import type { Config } from "../backend/config.ts";
import type { Log } from "../backend/log.ts";
import { startMaintenance } from "./maintenance.ts";
import { startWorking } from "./worker.ts";

/** What a server and a worker have in common. */
export interface StudioProcess {
  backend: Backend;
  /** Starts taking jobs. */
  work: () => Promise<void>;
  /** Looks for a new job now, if this process takes any. */
  wake: () => void;
  stop: () => Promise<void>;
}

export async function startProcess(config: Config, log: Log): Promise<StudioProcess> {
  const backend = await openBackend(config, log);
  const stopMaintenance = startMaintenance(backend);
  let working: Awaited<ReturnType<typeof startWorking>> | undefined;
  return {
    backend,
    async work() {
      working = await startWorking(backend);
    },
    wake: () => working?.soon(),
    async stop() {
      await Promise.all([working?.stop(), stopMaintenance()]);
      await backend.db.destroy();
    },
  };
}
