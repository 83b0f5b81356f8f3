import type { Connection } from "#api";
import { useResource } from "../api/queries.ts";
import { Bullets } from "../ui/prose.tsx";
import { Loaded } from "../ui/states.tsx";

/** What disconnecting or repointing does. */
export function RemovalLists({ connection }: { connection: Connection }) {
  return (
    <Loaded
      query={useResource("/connections/{id}/removal", { id: connection.id })}
      what="what would go"
    >
      {({ goes, stays }) => (
        <div className="divide-y rounded-lg border *:space-y-1 *:p-3">
          <div>
            <h3 className="font-semibold text-bad">What goes</h3>
            <Bullets items={goes} />
          </div>
          <div>
            <h3 className="font-semibold text-good">What stays</h3>
            <Bullets items={stays} />
          </div>
        </div>
      )}
    </Loaded>
  );
}
