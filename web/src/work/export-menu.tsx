import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { Exported, ExportQuery } from "#api";
import { api } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { Failure } from "../ui/states.tsx";

const FORMATS: [ExportQuery["to"], string][] = [
  ["markdown", "Markdown"],
  ["speckit", "Spec Kit"],
  ["openspec", "OpenSpec"],
  ["taskmaster", "Task Master"],
];

export function ExportMenu({ intentId }: { intentId: string }) {
  const download = useMutation({
    mutationFn: async (to: ExportQuery["to"]) =>
      save(await fileOf(await api.get("/intents/{id}/export", { id: intentId, query: { to } }))),
  });
  return (
    <>
      <Menu
        trigger={
          <Button size="small" icon={Download}>
            Export
          </Button>
        }
      >
        {FORMATS.map(([to, label]) => (
          <MenuItem key={to} onClick={() => download.mutate(to)}>
            {label}
          </MenuItem>
        ))}
      </Menu>
      {download.error && (
        <div className="order-last basis-full">
          <Failure error={download.error} />
        </div>
      )}
    </>
  );
}

/** One file comes as it is. Several come zipped, with the folders that they go in. */
async function fileOf({ name, files }: Exported) {
  const [only, another] = files;
  if (only && !another) return new File([only.text], only.path.split("/").at(-1)!);
  const { strToU8, zipSync } = await import("fflate");
  const zipped = zipSync(Object.fromEntries(files.map(({ path, text }) => [path, strToU8(text)])));
  return new File([new Uint8Array(zipped)], `${name}.zip`);
}

function save(file: File) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
