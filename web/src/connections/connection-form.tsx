import { useMutation } from "@tanstack/react-query";
import { PlugZap } from "lucide-react";
import { useState } from "react";
import type { Allowed, Connection, ConnectionInput } from "#api";
import { api } from "../api/client.ts";
import { useAction, useResource } from "../api/queries.ts";
import { useStudio } from "../shell/studio.ts";
import { Button } from "../ui/button.tsx";
import { Checkbox, Input, Select } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { Notice } from "../ui/notice.tsx";
import { AccessResult } from "./access-result.tsx";
import { RemovalLists } from "./removal-lists.tsx";

const SELF_HOSTED =
  /^https?:\/\/(?!(?:.*@|www\.)?(?:github\.com|gitlab\.com|bitbucket\.org)\/)[^/]+\//i;

const HOSTS = [
  { value: "", label: "Not known" },
  { value: "github", label: "GitHub" },
  { value: "gitlab", label: "GitLab" },
  { value: "bitbucket", label: "Bitbucket" },
] as const;

interface ConnectionFormProps {
  /** The one to edit. Without it, a new one is made. */
  connection?: Connection;
  onDone?: (connection: Connection) => unknown;
}

export function ConnectionForm({ connection, onDone }: ConnectionFormProps) {
  const { studio } = useStudio();
  const allowed = useResource("/studios/{id}/allowed", { id: studio.id }).data;
  const [typed, setTyped] = useState({
    address: connection?.address ?? "",
    branch: connection?.branch ?? "",
    encoding: connection?.encoding ?? "",
    token: "",
    name: connection?.name ?? "",
  });
  const [dropsToken, setDropsToken] = useState(false);
  const [allowsWriting, setAllowsWriting] = useState<boolean>();
  const [host, setHost] = useState<(typeof HOSTS)[number]["value"]>(connection?.host ?? "");
  const isSelfHosted = SELF_HOSTED.test(typed.address.trim());
  const input: ConnectionInput = {
    address: typed.address.trim(),
    branch: typed.branch.trim() || null,
    encoding: typed.encoding.trim() || null,
    token: dropsToken ? null : typed.token.trim() || undefined,
    host: (isSelfHosted && host) || null,
    // What was not touched is left to the server, which resets it for another repository.
    name: typed.name === connection?.name ? undefined : typed.name.trim() || undefined,
    allow_writing: allowsWriting,
  };
  const isRepointing = connection !== undefined && input.address !== connection.address;
  // Testing sends the form's values, which don't include a stored token.
  const canTest = !connection?.has_token || isRepointing || input.token !== undefined;

  const test = useMutation({
    mutationFn: () => api.post("/studios/{id}/connections/test", { id: studio.id, body: input }),
  });
  const save = useAction(
    () =>
      connection
        ? api.patch("/connections/{id}", {
            id: connection.id,
            body: {
              ...input,
              version: connection.version,
            },
          })
        : api.post("/studios/{id}/connections", { id: studio.id, body: input }),
    onDone,
  );

  const bind = (name: keyof typeof typed) => ({
    value: typed[name],
    spellCheck: false,
    autoCapitalize: "off",
    onChange({ target }: { target: HTMLInputElement }) {
      setTyped({ ...typed, [name]: target.value });
      test.reset();
    },
  });

  return (
    <Form
      submit={isRepointing ? "Repoint" : connection ? "Save" : "Connect"}
      danger={isRepointing}
      status={save}
      onSubmit={() => {
        test.reset();
        save.mutate();
      }}
      secondary={
        canTest && (
          <Button
            icon={PlugZap}
            className="mr-auto"
            busy={test.isPending}
            onClick={({ currentTarget }) => {
              save.reset();
              if (currentTarget.form?.reportValidity()) test.mutate();
            }}
          >
            Test access
          </Button>
        )
      }
    >
      <Input
        label="Address"
        hint={allowed && describeAllowed(allowed)}
        placeholder="https://github.com/owner/name"
        required
        {...bind("address")}
      />
      {isSelfHosted && (
        <Select
          label="Kind of site"
          hint="So that citations can link to it."
          options={HOSTS}
          value={host}
          onChange={setHost}
        />
      )}
      <div className="grid gap-4 sm:grid-cols-2">
        <Input label="Branch" placeholder="The default branch" {...bind("branch")} />
        <Input
          label="Access token"
          type="password"
          autoComplete="new-password"
          placeholder={
            connection?.has_token ? "Stored. Type to replace it" : "For a private repository"
          }
          hint="Encrypted, and never shown again."
          disabled={dropsToken}
          {...bind("token")}
        />{" "}
      </div>
      {connection?.has_token && (
        <Checkbox
          label="Remove the stored token"
          hint="Without one, only a public repository can be read."
          checked={dropsToken}
          onChange={({ target }) => {
            setDropsToken(target.checked);
            test.reset();
          }}
        />
      )}
      {connection && <Input label="Name" maxLength={80} {...bind("name")} />}
      {connection && (
        <Input
          label="Encoding"
          placeholder="UTF-8"
          hint="For source in an older one, such as windows-1252 or shift_jis."
          {...bind("encoding")}
        />
      )}
      {connection && (
        <Checkbox
          label="Let coding runs push"
          hint={WRITING[connection.kind]}
          checked={allowsWriting ?? (connection.allow_writing && !isRepointing)}
          onChange={({ target }) => setAllowsWriting(target.checked)}
        />
      )}
      {isRepointing && (
        <>
          <Notice
            tone="warn"
            title="Pointing at another repository removes what was learnt from this one"
          />
          <RemovalLists connection={connection} />
        </>
      )}
      <AccessResult test={test} />
    </Form>
  );
}

const WRITING = {
  hosted:
    "They push a branch and open a draft pull request, so the token must allow writing. Nothing is ever merged.",
  folder: "They add a branch to the folder’s repository, and leave its files as they are.",
};

function describeAllowed({ hosts, folders }: Allowed) {
  const either = new Intl.ListFormat("en", { type: "disjunction" });
  const inFolder =
    folders.length > 0 ? ` Or the path of a folder in ${either.format(folders)}.` : "";
  return `On ${either.format(hosts.map((host) => host.replace("https://", "")))}.${inFolder} Whoever runs this server can allow more.`;
}
