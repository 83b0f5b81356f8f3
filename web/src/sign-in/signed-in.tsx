import { Fragment, type ReactNode, useState } from "react";
import type { Me } from "#api";
import { Code } from "../ui/prose.tsx";
import { Loaded } from "../ui/states.tsx";
import { Doorway } from "./plain-page.tsx";
import { useSession } from "./session.ts";
import { SignInAgain } from "./sign-in-again.tsx";
import { SignInForm } from "./sign-in-form.tsx";

/** A stranger signs in at the address that they asked for, and so lands on that page. */
export function SignedIn({ children }: { children: (me: Me) => ReactNode }) {
  const session = useSession();
  const [last, setLast] = useState<Me>();
  if (session.data?.user && session.data.user !== last) setLast(session.data.user);

  return (
    <Loaded query={session} what="the Studio">
      {({ user, needs_setup }) => {
        const me = user ?? last;
        // The page outlasts its sign-in, but whoever else signs in gets a new one.
        if (me)
          return (
            <>
              <Fragment key={me.id}>{children(me)}</Fragment>
              {!user && <SignInAgain />}
            </>
          );
        if (needs_setup) return <AwaitingSetup />;
        return (
          <Doorway
            title="Sign in to Groundplan"
            footer="No account? Ask a studio’s owner for an invitation link. If you forgot your password, whoever runs this server can reset it."
          >
            <SignInForm />
          </Doorway>
        );
      }}
    </Loaded>
  );
}

export function AwaitingSetup() {
  return (
    <Doorway
      title="Nobody has an account yet"
      description={
        <>
          Open the one-time link that <Code>groundplan serve</Code> printed when it started. If you
          have lost it, start the server again for a new one.
        </>
      }
    />
  );
}
