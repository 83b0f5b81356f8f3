import { Link } from "@tanstack/react-router";
import { ShieldOff } from "lucide-react";
import type { ReactNode } from "react";
import { useStudio } from "../shell/studio.ts";
import { buttonClass } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";

/** Notices for other pages, about a setting that is in the way. Only an owner gets a link to it. */

export function NoModelNotice({ children }: { children: ReactNode }) {
  const { isOwner } = useStudio();
  return (
    <Notice
      title="No model is chosen"
      action={isOwner && <SettingsLink tab="model">Choose a model</SettingsLink>}
    >
      {children} {!isOwner && "An owner can choose one under Settings → Model."}
    </Notice>
  );
}

export function SwitchedOffNotice({ title, children }: { title: string; children: ReactNode }) {
  const { isOwner } = useStudio();
  return (
    <Notice
      icon={ShieldOff}
      title={title}
      action={isOwner && <SettingsLink tab="trust">Open Trust Settings</SettingsLink>}
    >
      {children} {!isOwner && "An owner can change that in Trust Settings."}
    </Notice>
  );
}

export function SettingsLink({
  tab,
  children,
}: {
  tab: "model" | "trust" | "approval";
  children: string;
}) {
  return (
    <Link
      to={`/studios/$studioId/settings/${tab}`}
      params={useStudio().params}
      className={buttonClass({ size: "small" })}
    >
      {children}
    </Link>
  );
}
