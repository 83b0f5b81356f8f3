import type { ReactNode } from "react";
import { Menu } from "../ui/menu.tsx";

/** A menu at either end of the sidebar. `label` is what its button shows. */
export function SidebarMenu({ label, children }: { label: ReactNode; children: ReactNode }) {
  const trigger = (
    <button
      type="button"
      className="flex h-8 shrink-0 items-center gap-2 rounded-md px-1.5 hover:bg-hover"
    >
      {label}
    </button>
  );
  return (
    <Menu align="start" trigger={trigger}>
      {children}
    </Menu>
  );
}
