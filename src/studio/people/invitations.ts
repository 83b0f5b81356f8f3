import { badInput } from "../../base/errors.ts";
import { type Actor, type Backend, lockStudio, transact } from "../backend/backend.ts";
import { conflict, found, Refusal } from "../backend/refusal.ts";
import { digestOf, newToken } from "../backend/secrets.ts";
import { DAY_MS, fromNow, newId, now } from "../database/values.ts";
import type { AcceptInput, Invitation, InvitationPreview, Role } from "../schemas/people.ts";
import { addAccount, prepareAccount } from "./accounts.ts";
import { addMember, listMembers } from "./members.ts";

const LIFETIME_MS = 7 * DAY_MS;

/** A link that lets one person in. */
export async function invite(
  backend: Backend,
  { studioId, userId }: Actor,
  role: Role,
): Promise<Invitation & { token: string }> {
  const [id, token] = [newId(), newToken()];
  await backend.db
    .insertInto("invitations")
    .values({
      id,
      studio_id: studioId,
      digest: digestOf(backend.config, token),
      role,
      invited_by: userId,
      created_at: now(),
      expires_at: fromNow(LIFETIME_MS),
    })
    .execute();
  const open = await listInvitations(backend, studioId);
  return { ...found(open.find((invitation) => invitation.id === id)), token };
}

export async function listInvitations({ db }: Backend, studioId: string): Promise<Invitation[]> {
  const rows = await db
    .selectFrom("invitations")
    .innerJoin("users", "users.id", "invited_by")
    .select([
      "invitations.id",
      "role",
      "invited_by",
      "name",
      "invitations.created_at",
      "expires_at",
    ])
    .where("studio_id", "=", studioId)
    .where("expires_at", ">", now())
    .orderBy("invitations.id", "desc")
    .execute();
  return rows.map(({ name, ...row }) => ({ ...row, invited_by: { id: row.invited_by, name } }));
}

export async function withdrawInvitation({ db }: Backend, id: string): Promise<void> {
  await db.deleteFrom("invitations").where("id", "=", id).execute();
}

export async function openInvitation(
  { db, config }: Backend,
  token: string,
): Promise<InvitationPreview & { id: string; studio_id: string }> {
  const invitation = await db
    .selectFrom("invitations")
    .innerJoin("studios", "studios.id", "studio_id")
    .innerJoin("users", "users.id", "invited_by")
    .select(["invitations.id", "studio_id", "role"])
    .select(["studios.name as studio_name", "users.name as invited_by"])
    .where("digest", "=", digestOf(config, token))
    .where("expires_at", ">", now())
    .executeTakeFirst();
  if (invitation) return invitation;
  throw new Refusal("not_found", {
    code: "invitation_invalid",
    message: "This invitation has been used or withdrawn, or is over seven days old.",
    hint: "Ask an owner of the studio for a new link.",
  });
}

/** Joins with a new account if one is given, else as whoever is signed in. */
export async function acceptInvitation(
  backend: Backend,
  { token, account }: AcceptInput,
  signedIn: string | undefined,
): Promise<Actor> {
  const { studio_id: studioId } = await openInvitation(backend, token);
  const prepared = account && (await prepareAccount(account));
  return transact(backend, async (tx) => {
    await lockStudio(tx, studioId);
    const { id, role } = await openInvitation(tx, token);
    const userId = prepared ? await addAccount(tx, prepared) : signedIn;
    if (userId === undefined)
      throw badInput("account_missing", "Joining needs an account.", "Sign in, or make one.");
    if ((await listMembers(tx, studioId)).some((member) => member.id === userId))
      throw conflict(
        "already_member",
        "You are already in this studio.",
        "The link is still unused, so you can pass it on.",
      );
    await addMember(tx, { studioId, userId, role });
    await withdrawInvitation(tx, id);
    return { studioId, userId, role };
  });
}
