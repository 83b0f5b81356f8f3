import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { useState } from "react";
import type { AcceptInput } from "#api";
import { api } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { Form } from "../ui/form.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { AccountFields, accountOf } from "./account-fields.tsx";
import { PlainPage } from "./plain-page.tsx";
import { useSession } from "./session.ts";
import { SignInForm } from "./sign-in-form.tsx";

/** Where an invitation link leads, whether or not its reader has an account. */
export function JoinPage() {
  const { token = "" } = useSearch({ from: "/join" });
  const navigate = useNavigate();
  const session = useSession();
  const [hasAccount, setHasAccount] = useState(false);
  const preview = useQuery({
    queryKey: ["invitation", token],
    queryFn: () => api.post("/invitations/preview", { body: { token } }),
    staleTime: "static",
  });
  const join = useAction(
    (input: AcceptInput) => api.post("/invitations/accept", { body: input }),
    ({ studio_id }) =>
      navigate({ to: "/studios/$studioId", params: { studioId: studio_id }, replace: true }),
  );

  if (preview.error) {
    return (
      <PlainPage
        title="This invitation can’t be used"
        footer={
          <Link to="/" className="link">
            Go to Groundplan
          </Link>
        }
      >
        <Failure error={preview.error} />
      </PlainPage>
    );
  }
  if (!preview.data || session.isPending) return <Loading what="the invitation" />;

  const { studio_name, invited_by, role } = preview.data;
  const user = session.data?.user;
  return (
    <PlainPage
      title={`Join ${studio_name}`}
      description={`${invited_by} invited you as ${role === "owner" ? "an owner" : "a member"}.`}
      footer={
        !user && (
          <Button variant="quiet" size="small" onClick={() => setHasAccount(!hasAccount)}>
            {hasAccount ? "Create an account instead" : "I already have an account"}
          </Button>
        )
      }
    >
      {!user && hasAccount ? (
        <SignInForm />
      ) : (
        <Form
          wide
          submit={user ? "Join" : "Create account and join"}
          status={join}
          onSubmit={(entered) =>
            join.mutate({ token, account: user ? undefined : accountOf(entered) })
          }
        >
          {user ? (
            <p className="text-center text-soft">You are signed in as {user.email}.</p>
          ) : (
            <AccountFields />
          )}
        </Form>
      )}
    </PlainPage>
  );
}
