import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { badInput } from "../../base/errors.ts";
import { variable } from "../../base/settings/model-choice.ts";
import { isHosted, locate } from "../../code/repo/locate.ts";
import { type Backend, lockStudio, transact } from "../backend/backend.ts";
import { connectionRows, draftConnection, shownConnection } from "../connections/connections.ts";
import { testConnection } from "../connections/open.ts";
import { firstStudio } from "../people/studios.ts";
import type { Connection } from "../schemas/connections.ts";

/** `serve --repo`: connects a repository to the first studio, unless it is connected already. */
export async function connectForOperator(
  backend: Backend,
  { repo, ref, cwd }: { repo: string; ref?: string; cwd: string },
): Promise<Connection> {
  const { config } = backend;
  const isAddress = isHosted(repo, cwd);
  if (!isAddress) await locate(repo, cwd);
  const address = isAddress ? repo : realpathSync.native(resolve(cwd, repo));
  const token = variable(config.env, "GROUNDPLAN_GIT_TOKEN");
  const draft = { ...draftConnection(config, "", { address, branch: ref, token }), by_operator: 1 };
  const { error } = await testConnection(config, draft);
  if (error)
    throw badInput(error.code, error.message, "Check --repo and --ref, or start without them.");

  return transact(backend, async (tx) => {
    const studioId = await firstStudio(tx, draft.name);
    await lockStudio(tx, studioId);
    const earlier = (await connectionRows(tx, studioId)).find(
      (row) => row.address === draft.address && (ref === undefined || row.branch === ref),
    );
    const row = { ...(earlier ?? draft), studio_id: studioId, by_operator: 1 };
    await tx.db
      .insertInto("connections")
      .values(row)
      .onConflict((clash) => clash.column("id").doUpdateSet({ by_operator: 1 }))
      .execute();
    return shownConnection(row);
  });
}
