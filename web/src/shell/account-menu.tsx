import { useNavigate } from "@tanstack/react-router";
import { LogOut, UserRound } from "lucide-react";
import { useState } from "react";
import { useSignOut } from "../sign-in/session.ts";
import { Avatar } from "../ui/avatar.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { MenuChoice, MenuItem, MenuSeparator } from "../ui/menu.tsx";
import { labelOf } from "../ui/phrases.ts";
import { Failure } from "../ui/states.tsx";
import { applyTheme, savedTheme } from "./preferences.ts";
import { SidebarMenu } from "./sidebar-menu.tsx";
import { useStudio } from "./studio.ts";

const THEMES = ["system", "light", "dark"].map((value) => ({ value, label: labelOf(value) }));

export function AccountMenu() {
  const { me, params } = useStudio();
  const navigate = useNavigate();
  const signOut = useSignOut();
  const [theme, setTheme] = useState(savedTheme);

  return (
    <>
      <SidebarMenu
        label={
          <>
            <Avatar name={me.name} />
            <span className="sr-only">Account:</span>
            <span className="truncate text-soft max-md:sr-only">{me.name}</span>
          </>
        }
      >
        <MenuChoice
          label="Theme"
          options={THEMES}
          value={theme}
          onChange={(chosen) => {
            applyTheme(chosen);
            setTheme(chosen);
          }}
        />
        <MenuSeparator />
        <MenuItem
          icon={UserRound}
          onClick={() => void navigate({ to: "/studios/$studioId/settings/account", params })}
        >
          Account
        </MenuItem>
        <MenuItem icon={LogOut} onClick={() => signOut.mutate()}>
          Sign out
        </MenuItem>
      </SidebarMenu>
      {signOut.error && (
        <Dialog title="You are still signed in" onClose={signOut.reset}>
          <Failure error={signOut.error} onRetry={() => signOut.mutate()} />
        </Dialog>
      )}
    </>
  );
}
