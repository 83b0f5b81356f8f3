import { useNavigate } from "@tanstack/react-router";
import { ChevronsUpDown, Plus } from "lucide-react";
import { useState } from "react";
import { NewStudioForm } from "../sign-in/new-studio-form.tsx";
import { Avatar } from "../ui/avatar.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { MenuChoice, MenuItem, MenuSeparator } from "../ui/menu.tsx";
import { SidebarMenu } from "./sidebar-menu.tsx";
import { useStudio } from "./studio.ts";

export function StudioSwitcher() {
  const { me, studio } = useStudio();
  const navigate = useNavigate();
  const [isCreating, setCreating] = useState(false);

  return (
    <>
      <SidebarMenu
        label={
          <>
            <Avatar name={studio.name} square />
            <span className="sr-only">Switch studio:</span>
            <span className="truncate font-semibold">{studio.name}</span>
            <ChevronsUpDown className="size-3.5 text-faint" />
          </>
        }
      >
        <MenuChoice
          label="Studios"
          options={me.studios.map(({ id, name }) => ({ value: id, label: name }))}
          value={studio.id}
          onChange={(studioId) => void navigate({ to: "/studios/$studioId", params: { studioId } })}
        />
        {me.can_create_studios && (
          <>
            <MenuSeparator />
            <MenuItem icon={Plus} onClick={() => setCreating(true)}>
              New studio
            </MenuItem>
          </>
        )}
      </SidebarMenu>
      {isCreating && (
        <Dialog title="New studio" onClose={() => setCreating(false)}>
          <NewStudioForm />
        </Dialog>
      )}
    </>
  );
}
