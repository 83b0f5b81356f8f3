import { Navigate, useSearch } from "@tanstack/react-router";
import type { SetupInput } from "#api";
import { api } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import { Input } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";
import { Loaded } from "../ui/states.tsx";
import { AccountFields, accountOf } from "./account-fields.tsx";
import { PlainPage } from "./plain-page.tsx";
import { useSession } from "./session.ts";
import { AwaitingSetup } from "./signed-in.tsx";

/** Where the one-time link leads. */
export function SetupPage() {
  const { token } = useSearch({ from: "/setup" });
  const setUp = useAction((input: SetupInput) => api.post("/setup", { body: input }));

  return (
    <Loaded query={useSession()} what="the Studio">
      {({ needs_setup }) => {
        if (!needs_setup) return <Navigate to="/" replace />;
        if (!token) return <AwaitingSetup />;
        return (
          <PlainPage
            title="Welcome to Groundplan"
            description="Find out what your code already does before you plan to build it. Start with the first account."
            footer="The account is kept on this server. No email is ever sent."
          >
            <Form
              wide
              submit="Create account"
              status={setUp}
              onSubmit={(entered) =>
                setUp.mutate({ ...accountOf(entered), token, studio_name: entered("studio") })
              }
            >
              <AccountFields />
              <Input
                label="Studio name"
                hint="Where your team’s work is kept. You can rename it later."
                name="studio"
                defaultValue="My studio"
                required
                maxLength={80}
              />
            </Form>
          </PlainPage>
        );
      }}
    </Loaded>
  );
}
