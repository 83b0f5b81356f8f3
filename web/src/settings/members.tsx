import { UserMinus } from "lucide-react";
import { useState } from "react";
import type { Member, Role } from "#api";
import { api } from "../api/client.ts";
import { useAction, useResource } from "../api/queries.ts";
import { useStudio } from "../shell/studio.ts";
import { Avatar } from "../ui/avatar.tsx";
import { Badge } from "../ui/badge.tsx";
import { IconButton } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Select } from "../ui/field.tsx";
import { Row, Rows, Section } from "../ui/layout.tsx";
import { labelOf } from "../ui/phrases.ts";
import { Failure, Loaded } from "../ui/states.tsx";
import { Invitations, ROLES } from "./invitations.tsx";

export function MemberSettings() {
  const { studio, isOwner } = useStudio();
  const members = useResource("/studios/{id}/members", { id: studio.id });
  return (
    <>
      <Section
        title="Members"
        description="Members write intents, run checks and plan work. Owners also manage people, repositories, the model and Trust Settings."
      >
        <Loaded query={members} what="members">
          {({ items }) => (
            <Rows>
              {items.map((member) => (
                <MemberRow key={member.id} member={member} />
              ))}
            </Rows>
          )}
        </Loaded>
      </Section>
      {isOwner && <Invitations />}
    </>
  );
}

function MemberRow({ member }: { member: Member }) {
  const { studio, me, isOwner } = useStudio();
  const [isRemoving, setRemoving] = useState(false);
  const setRole = useAction((role: Role) =>
    api.patch("/studios/{id}/members/{user_id}", {
      id: studio.id,
      user_id: member.id,
      body: { role },
    }),
  );
  const remove = useAction(() =>
    api.delete("/studios/{id}/members/{user_id}", { id: studio.id, user_id: member.id }),
  );
  const isMe = member.id === me.id;

  return (
    <Row>
      <Avatar name={member.name} />
      <div className="min-w-0 flex-1">
        <p className="font-medium">
          {member.name} {isMe && <span className="font-normal text-faint">(you)</span>}
        </p>
        <p className="truncate text-xs text-faint">{member.email}</p>
      </div>
      {isOwner && !isMe && (
        <IconButton
          icon={UserMinus}
          label={`Remove ${member.name}`}
          onClick={() => setRemoving(true)}
        />
      )}
      {isOwner ? (
        <Select
          label={`Role of ${member.name}`}
          hideLabel
          className="w-28"
          options={ROLES}
          value={setRole.isPending ? setRole.variables : member.role}
          onChange={(role) => setRole.mutate(role)}
        />
      ) : (
        <Badge>{labelOf(member.role)}</Badge>
      )}
      {setRole.error && (
        <div className="w-full">
          <Failure error={setRole.error} />
        </div>
      )}
      {isRemoving && (
        <FormDialog
          danger
          title={`Remove ${member.name}?`}
          description={`They lose access to ${studio.name} at once. What they wrote stays.`}
          submit="Remove"
          status={remove}
          onSubmit={() => remove.mutate()}
          onClose={() => setRemoving(false)}
        />
      )}
    </Row>
  );
}
