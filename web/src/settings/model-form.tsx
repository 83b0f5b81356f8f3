import { useState } from "react";
import type { ModelInput, ModelSettings } from "#api";
import { api } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import { useStudio } from "../shell/studio.ts";
import { Input, Select } from "../ui/field.tsx";
import { Form, Saved } from "../ui/form.tsx";

const PROVIDER_NAMES: Record<string, string> = {
  anthropic: "Anthropic",
  openai: "OpenAI",
  google: "Google",
  openrouter: "OpenRouter",
  ollama: "Ollama",
  compatible: "Any Chat Completions endpoint",
};

export function ModelForm({ settings, onDone }: { settings: ModelSettings; onDone?: () => void }) {
  const { studio } = useStudio();
  const own = settings.source === "studio" ? settings : undefined;
  const [ownProvider, ...ownName] = own?.model?.split("/") ?? [];
  const [provider, setProvider] = useState(ownProvider ?? settings.providers[0] ?? "");
  const [address, setAddress] = useState(own?.base_url ?? "");
  const [key, setKey] = useState("");
  const keepsKey = own?.has_key && provider === ownProvider && address === (own.base_url ?? "");

  const save = useAction(
    (input: ModelInput) => api.put("/studios/{id}/model", { id: studio.id, body: input }),
    () => {
      setKey("");
      onDone?.();
    },
  );

  return (
    <Form
      submit="Use this model"
      status={save}
      secondary={<Saved when={save.isSuccess} />}
      onSubmit={(entered) =>
        save.mutate({
          model: `${provider}/${entered("name").trim()}`,
          api_key: key.trim() || undefined,
          base_url: address || null,
        })
      }
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Select
          label="Provider"
          options={settings.providers.map((value) => ({
            value,
            label: PROVIDER_NAMES[value] ?? value,
          }))}
          value={provider}
          onChange={setProvider}
        />
        <Input
          label="Model name"
          hint="As the provider’s API spells it."
          name="name"
          defaultValue={ownName.join("/")}
          required
          spellCheck={false}
          autoComplete="off"
        />
      </div>
      {settings.allowed_addresses.length > 0 && (
        <Select
          label="Address"
          hint="Whoever runs this server can allow more."
          options={["", ...settings.allowed_addresses].map((value) => ({
            value,
            label: value || "The provider’s own",
          }))}
          value={address}
          onChange={setAddress}
        />
      )}
      <Input
        label="API key"
        hint="Encrypted, and never shown again. Once a model is chosen, checks send it passages of your code, with secrets removed."
        type="password"
        autoComplete="new-password"
        placeholder={keepsKey ? "Stored. Type to replace it" : undefined}
        value={key}
        onChange={({ target }) => setKey(target.value)}
      />
    </Form>
  );
}
