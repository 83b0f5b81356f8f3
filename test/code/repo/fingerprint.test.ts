import { expect, test } from "vitest";
import { fingerprintOf } from "../../../src/code/repo/fingerprint.ts";
import { openWorkspace } from "../../../src/local/workspace.ts";
import { commit, folder, git, write } from "../../support/folders.ts";

const CRLF = "one\r\ntwo\r\n";
const AS_SAVED = {
  "crlf.txt": CRLF,
  "was-crlf.txt": `${CRLF}three\r\n`,
  "mixed.txt": "one\r\ntwo\n",
  "-cr.txt": "one\rtwo\r",
  "marked.txt": "\ufeffone\n",
  "wide.ps1": Buffer.from(`\ufeff${CRLF}`, "utf16le"),
  "latin.txt": Buffer.from("Größe\n", "latin1"),
  "keyword.c": "/* $Id: 123 $ */\n",
  "cells.ipynb": '{"cells": [{"outputs": [1]}]}',
  "binary.dat": "one\0\r\n",
  "large.txt": CRLF.repeat(120_000),
};

test.for([
  { attributes: "", autocrlf: "false" },
  { attributes: "", autocrlf: "true" },
  { attributes: "* text=auto eol=lf", autocrlf: "false" },
  { attributes: "*.txt text eol=crlf", autocrlf: "false" },
  { attributes: "* -text", autocrlf: "input" },
  { attributes: "*.ps1 text working-tree-encoding=UTF-16\n*.c ident", autocrlf: "false" },
  { attributes: "", autocrlf: "false", format: "sha256" },
])(
  "committing files as they stand keeps the fingerprint, with %j",
  async ({ attributes, autocrlf, format = "sha1" }) => {
    const [repo, env] = [folder(), { GROUNDPLAN_HOME: folder() }];
    const fingerprint = async () => fingerprintOf((await openWorkspace({ repo, env })).snapshot);
    git(repo, "init", `--object-format=${format}`);
    commit(repo, { "was-crlf.txt": CRLF });
    git(repo, "config", "core.autocrlf", autocrlf);
    write(repo, { ...AS_SAVED, ".gitattributes": attributes });

    const uncommitted = await fingerprint();
    commit(repo, {});
    expect(await fingerprint()).toBe(uncommitted);
    write(repo, { "crlf.txt": "one\r\n2\r\n" });
    expect(await fingerprint()).not.toBe(uncommitted);
  },
);
