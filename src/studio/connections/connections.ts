import { type Backend, transact } from "../backend/backend.ts";
import type { Config } from "../backend/config.ts";
import { conflict, editConflict, found } from "../backend/refusal.ts";
import { encrypt } from "../backend/secrets.ts";
import type { ConnectionRow } from "../database/tables.ts";
import { newId, now } from "../database/values.ts";
import { forgetRepository } from "../disconnect/disconnect.ts";
import { lockStudio } from "../people/members.ts";
import type { Connection, ConnectionChange, ConnectionInput } from "../schemas/connections.ts";
import { clearDisconnected } from "./local-copies.ts";
import { assertAllowed, nameOf, originOf, parseTarget } from "./target.ts";

export async function connectionRow({ db }: Backend, id: string): Promise<ConnectionRow> {
  return found(
    await db.selectFrom("connections").selectAll().where("id", "=", id).executeTakeFirst(),
  );
}

export function connectionRows({ db }: Backend, studioId: string): Promise<ConnectionRow[]> {
  return db
    .selectFrom("connections")
    .selectAll()
    .where("studio_id", "=", studioId)
    .orderBy("id")
    .execute();
}

/** A connection as it may be shown: its token never is. */
export function shown(row: ConnectionRow): Connection {
  const { id, studio_id, name, kind, address, host, branch, version, created_at } = row;
  return {
    id,
    studio_id,
    name,
    kind,
    address,
    host,
    branch,
    version,
    created_at,
    has_token: row.token !== null,
    allow_writing: row.allow_writing === 1,
    archived: row.archived === 1,
  };
}

export function assertActive({ name, archived }: ConnectionRow): void {
  if (archived)
    throw conflict(
      "connection_archived",
      `${name} is archived.`,
      "An owner can restore it under Repositories.",
    );
}

/** The row that `input` would make, so that it can be tested before it is saved. */
export function draftConnection(
  config: Config,
  studioId: string,
  input: ConnectionInput,
): ConnectionRow {
  const { pastedToken, ...target } = parseTarget(input.address, input.host);
  const id = newId();
  const token = target.kind === "hosted" ? (input.token ?? pastedToken) : undefined;
  return {
    ...target,
    id,
    studio_id: studioId,
    name: input.name ?? nameOf(target),
    branch: input.branch ?? null,
    token: token === undefined ? null : encrypt(config, id, token),
    allow_writing: Number(input.allow_writing ?? false),
    archived: 0,
    by_operator: 0,
    generation: 1,
    version: 1,
    created_at: now(),
  };
}

export async function connect(
  backend: Backend,
  studioId: string,
  input: ConnectionInput,
): Promise<Connection> {
  const row = draftConnection(backend.config, studioId, input);
  assertAllowed(backend.config, row);
  await backend.db.insertInto("connections").values(row).execute();
  return shown(row);
}

/** Another address repoints it, which removes all that was read from the earlier repository. */
export async function changeConnection(
  backend: Backend,
  { studioId }: { studioId: string },
  id: string,
  change: ConnectionChange,
): Promise<Connection> {
  const changed = await transact(backend, async (tx) => {
    await lockStudio(tx, studioId);
    const before = await connectionRow(tx, id);
    if ((change.version ?? before.version) !== before.version) throw editConflict("connection");
    const after = withChange(backend.config, before, change);
    if (after.generation !== before.generation) await forgetRepository(tx, before);
    await tx.db.updateTable("connections").set(after).where("id", "=", id).execute();
    return after;
  });
  await clearDisconnected(backend);
  return shown(changed);
}

export async function disconnect(
  backend: Backend,
  { studioId }: { studioId: string },
  id: string,
): Promise<void> {
  await transact(backend, async (tx) => {
    await lockStudio(tx, studioId);
    await forgetRepository(tx, await connectionRow(tx, id));
    await tx.db.deleteFrom("connections").where("id", "=", id).execute();
  });
  await clearDisconnected(backend);
}

function withChange(
  config: Config,
  before: ConnectionRow,
  change: ConnectionChange,
): ConnectionRow {
  const { pastedToken, ...target } = parseTarget(
    change.address ?? before.address,
    change.host === undefined ? before.host : change.host,
  );
  const isRepointed = target.address !== before.address;
  if (isRepointed) assertAllowed(config, target);
  const given = change.token === undefined ? pastedToken : change.token;
  const kept = given === undefined && originOf(target) === originOf(before) ? before.token : null;
  const hadOwnName = before.name !== nameOf(before);
  return {
    ...before,
    ...target,
    name: change.name ?? (hadOwnName ? before.name : nameOf(target)),
    branch: change.branch === undefined ? before.branch : change.branch,
    token: given && target.kind === "hosted" ? encrypt(config, before.id, given) : kept,
    allow_writing: Number(change.allow_writing ?? (!isRepointed && before.allow_writing)),
    archived: Number(change.archived ?? before.archived),
    by_operator: isRepointed ? 0 : before.by_operator,
    generation: before.generation + Number(isRepointed),
    version: before.version + 1,
  };
}
