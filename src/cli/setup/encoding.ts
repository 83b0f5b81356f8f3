import { encodingFor, type Encodings } from "../../base/settings/encodings.ts";
import { locateHome } from "../../base/settings/home.ts";
import { loadSettings, saveSettings } from "../../base/settings/settings.ts";
import { UTF8 } from "../../base/text/decode.ts";
import { parseAddress } from "../../code/hosts/address.ts";
import { isHosted, locate } from "../../code/repo/locate.ts";
import { withLock } from "../../local/with-lock.ts";
import type { Context } from "../context.ts";
import { bold, wrap } from "../style.ts";

// Unlike the other settings, `encoding` is read and set for each repository.

export async function showEncoding(context: Context): Promise<void> {
  const repository = await repositoryAtHand(context);
  const { encoding } = await loadSettings(locateHome(process.env));
  const value = encodingFor(encoding, repository);
  const source = value === UTF8 ? "default" : "file";
  context.terminal.result({ key: "encoding", value, source, repository }, () => [value]);
}

/** With no `name`, removes the repository's entry. */
export async function changeEncoding(context: Context, name: string | undefined): Promise<void> {
  const { terminal } = context;
  const home = locateHome(process.env);
  const repository = await repositoryAtHand(context);
  await withLock(home, { subject: home.settingsFile }, terminal, async () => {
    const { [repository]: _replaced, ...others } = (await loadSettings(home)).encoding;
    const encoding: Encodings = name === undefined ? others : { ...others, [repository]: name };
    await saveSettings(home, { encoding: Object.keys(encoding).length > 0 ? encoding : undefined });
  });

  const value = encodingFor((await loadSettings(home)).encoding, repository);
  const notes = notesOn(value, name !== undefined);
  terminal.result({ file: home.settingsFile, key: "encoding", value, repository, notes }, () => [
    bold(`encoding is now: ${value}, for ${repository}`),
    ...notes.map((note) => wrap("", note, terminal.columns)),
  ]);
}

function notesOn(encoding: string, wasNamed: boolean): string[] {
  if (encoding === UTF8) return [];
  return [
    wasNamed
      ? "Every file there is read in it, unless it starts with a byte order mark. That includes files saved as UTF-8."
      : "That is set for a folder around it, or for every repository. To overrule it: groundplan config set encoding utf-8",
  ];
}

async function repositoryAtHand({ flags: { repo }, terminal }: Context): Promise<string> {
  const cwd = process.cwd();
  if (isHosted(repo, cwd)) return parseAddress(repo).name;
  return (await locate(repo, cwd, terminal.signal)).root;
}
