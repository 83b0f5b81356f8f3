import { Link, useLocation } from "@tanstack/react-router";
import { FolderGit2, GitBranch, Inbox, Navigation, Settings, Target } from "lucide-react";
import { useWaiting } from "../pilot/auto-pilot.ts";
import { Badge } from "../ui/badge.tsx";
import { AccountMenu } from "./account-menu.tsx";
import { StudioSwitcher } from "./studio-switcher.tsx";
import { useConnections, useStudio } from "./studio.ts";

const ITEM =
  "flex h-8 shrink-0 items-center gap-2 rounded-md px-2 font-medium text-soft -outline-offset-2 hover:bg-hover aria-[current=page]:bg-line aria-[current=page]:text-ink [&>svg]:text-faint max-sm:[&>svg]:hidden max-sm:gap-1 max-sm:px-1.5";

/** Down the side of a wide screen, and across the top of a phone. */
export function Sidebar() {
  const { params } = useStudio();
  const connections = useConnections().data?.items.filter(({ archived }) => !archived) ?? [];
  const waiting = useWaiting().data;
  const count = waiting ? waiting.packages.length + waiting.runs.length : 0;
  const isInIntent = useLocation().pathname.includes("/intents/");

  return (
    <header className="grid shrink-0 grid-cols-[minmax(0,1fr)_auto] gap-2 p-2 md:sticky md:top-0 md:flex md:h-dvh md:w-56 md:flex-col">
      <a href="#main" className="link sr-only focus:not-sr-only">
        Skip to the content
      </a>
      <StudioSwitcher />
      <nav
        aria-label="Studio"
        className="order-last col-span-2 flex gap-0.5 overflow-auto max-sm:justify-between md:order-none md:flex-1 md:flex-col"
      >
        <Link
          to="/studios/$studioId"
          params={params}
          activeOptions={{ exact: !isInIntent, includeSearch: false }}
          className={ITEM}
        >
          <Target /> Intents
        </Link>
        <Link to="/studios/$studioId/waiting" params={params} className={ITEM}>
          <Inbox /> <span className="flex-1">Waiting</span>
          {count > 0 && <Badge tone="warn">{count}</Badge>}
        </Link>
        <Link to="/studios/$studioId/loop" params={params} className={ITEM}>
          <Navigation /> Loop
        </Link>
        <Link
          to="/studios/$studioId/repositories"
          params={params}
          activeOptions={{ exact: true }}
          className={ITEM}
        >
          <FolderGit2 /> Repositories
        </Link>
        <Link to="/studios/$studioId/settings" params={params} className={ITEM}>
          <Settings /> Settings
        </Link>
        {connections.length > 0 && (
          <div className="mt-4 hidden flex-col gap-0.5 md:flex">
            <p className="px-2 py-1 text-xs text-faint">Connected</p>
            {connections.map(({ id, name }) => (
              <Link
                key={id}
                to="/studios/$studioId/repositories/$connectionId"
                params={{ ...params, connectionId: id }}
                className={ITEM}
              >
                <GitBranch /> <span className="truncate">{name}</span>
              </Link>
            ))}
          </div>
        )}
      </nav>
      <AccountMenu />
    </header>
  );
}
