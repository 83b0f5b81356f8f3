import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { badInput } from "../../base/errors.ts";
import { variable } from "../../base/settings/model-choice.ts";
import { counted } from "../../base/text/phrases.ts";
import { type Backend, connectBackend } from "../../studio/backend/backend.ts";
import { type Config, loadConfig, secretFile } from "../../studio/backend/config.ts";
import { tableNames } from "../../studio/database/dialects.ts";
import { backUp, restore } from "../../studio/operator/backup.ts";
import { listAccounts, resetPassword } from "../../studio/people/accounts.ts";
import type { Context } from "../context.ts";

export async function runBackup({ terminal }: Context, name: string): Promise<void> {
  const file = resolve(name);
  await withStudio(async ({ db, config }) => {
    const rows = await backUp(db, file);
    terminal.result({ file, rows }, () => [
      `Wrote ${counted(rows, "row")} to ${file}.`,
      `Keep ${secretName(config)} too, apart from it. Stored tokens and keys can't be read without it.`,
    ]);
  });
}

export async function runRestore({ terminal }: Context, name: string): Promise<void> {
  const file = resolve(name);
  if (!existsSync(file))
    throw badInput(
      "bad_backup",
      `There is no file ${file}.`,
      "Give one that `groundplan studio backup` wrote.",
    );
  await withDatabase(await loadConfig(process.env), async (backend) => {
    const rows = await restore(backend, file);
    terminal.result({ file, rows }, () => [
      `Restored ${counted(rows, "row")}.`,
      `See that ${secretName(backend.config)} holds the secret of the Studio that was backed up, then run \`groundplan serve\`.`,
    ]);
  });
}

export async function runAccounts({ terminal }: Context): Promise<void> {
  const accounts = await withStudio(listAccounts);
  terminal.result({ accounts }, () =>
    accounts.length > 0
      ? accounts.map(({ email, name }) => `${email}  ${name}`)
      : ["There is no account yet. `groundplan serve` prints a link that makes the first."],
  );
}

export async function runResetPassword({ terminal }: Context, email: string): Promise<void> {
  const password = await withStudio((backend) => resetPassword(backend, email));
  terminal.result({ email, password }, () => [
    password,
    `That is the new password of ${email}, to change after signing in. Its sessions and API tokens have ended.`,
  ]);
}

/** Migrates nothing, so that a backup before an upgrade is of the records as they were. */
async function withStudio<T>(use: (backend: Backend) => Promise<T>): Promise<T> {
  const config = await loadConfig(process.env);
  const { database } = config;
  const missing = badInput(
    "studio_not_found",
    `There is no Studio in ${database.kind === "sqlite" ? database.file : "that database"}.`,
    "Use the same GROUNDPLAN_HOME or GROUNDPLAN_DATABASE_URL as the server's.",
  );
  if (database.kind === "sqlite" && !existsSync(database.file)) throw missing;
  return withDatabase(config, async (backend) => {
    if (!(await tableNames(backend.db)).includes("migrations")) throw missing;
    return use(backend);
  });
}

async function withDatabase<T>(config: Config, use: (backend: Backend) => Promise<T>): Promise<T> {
  const backend = await connectBackend(config, () => {});
  try {
    return await use(backend);
  } finally {
    await backend.db.destroy();
  }
}

function secretName({ env, home }: Config): string {
  return variable(env, "GROUNDPLAN_SECRET") ? "GROUNDPLAN_SECRET" : secretFile(home);
}
