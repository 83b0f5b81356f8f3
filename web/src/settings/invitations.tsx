import { Link2 } from "lucide-react";
import { useState } from "react";
import type { Role } from "#api";
import { api } from "../api/client.ts";
import { useAction, useResource } from "../api/queries.ts";
import { useStudio } from "../shell/studio.ts";
import { Button } from "../ui/button.tsx";
import { CopyField } from "../ui/copy.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Select } from "../ui/field.tsx";
import { Row, Rows, Section } from "../ui/layout.tsx";
import { labelOf } from "../ui/phrases.ts";
import { Failure, Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";

export const ROLES = [
  { value: "member", label: "Member" },
  { value: "owner", label: "Owner" },
] as const;

export function Invitations() {
  const { studio } = useStudio();
  const invitations = useResource("/studios/{id}/invitations", { id: studio.id });
  const [role, setRole] = useState<Role>("member");
  const invite = useAction(() =>
    api.post("/studios/{id}/invitations", { id: studio.id, body: { role } }),
  );
  const withdraw = useAction((id: string) => api.delete("/invitations/{id}", { id }));

  return (
    <Section
      title="Invitations"
      description="Each link lets one person in. Groundplan sends no email, so pass it on yourself."
    >
      <div className="space-y-3">
        <div className="flex gap-2">
          <Select
            label="Invite as"
            hideLabel
            className="w-28"
            options={ROLES}
            value={role}
            onChange={setRole}
          />
          <Button
            variant="primary"
            icon={Link2}
            busy={invite.isPending}
            onClick={() => invite.mutate()}
          >
            Create invitation link
          </Button>
        </div>
        <Failure error={invite.error ?? withdraw.error} />
        <Loaded query={invitations} what="invitations">
          {({ items }) =>
            items.length > 0 && (
              <Rows>
                {items.map((invitation) => (
                  <Row key={invitation.id}>
                    <p className="min-w-0 flex-1 text-faint">
                      <span className="font-medium text-ink">{labelOf(invitation.role)}</span> ·
                      made by {invitation.invited_by.name} <Time at={invitation.created_at} /> ·
                      expires <Time at={invitation.expires_at} />
                    </p>
                    <Button size="small" onClick={() => withdraw.mutate(invitation.id)}>
                      Withdraw
                    </Button>
                  </Row>
                ))}
              </Rows>
            )
          }
        </Loaded>
      </div>
      {invite.data && (
        <Dialog
          title="Pass this link on"
          description={`Whoever opens it first joins as ${invite.data.role}. It is shown only now.`}
          onClose={invite.reset}
        >
          <CopyField label="Invitation link" value={invite.data.url} />
        </Dialog>
      )}
    </Section>
  );
}
