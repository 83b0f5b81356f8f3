import { Navigate } from "@tanstack/react-router";
import type { Me } from "#api";
import { loadPreference } from "../shell/preferences.ts";
import { Button } from "../ui/button.tsx";
import { NewStudioForm } from "./new-studio-form.tsx";
import { PlainPage } from "./plain-page.tsx";
import { useSignOut } from "./session.ts";
import { SignedIn } from "./signed-in.tsx";

/** Leads to the studio that was last open. */
export function HomePage() {
  return (
    <SignedIn>
      {(me) => {
        const studio =
          me.studios.find(({ id }) => id === loadPreference("studio")) ?? me.studios[0];
        if (!studio) return <NoStudio me={me} />;
        return <Navigate to="/studios/$studioId" params={{ studioId: studio.id }} replace />;
      }}
    </SignedIn>
  );
}

function NoStudio({ me }: { me: Me }) {
  const signOut = useSignOut();
  const footer = (
    <Button variant="quiet" size="small" onClick={() => signOut.mutate()}>
      Sign out of {me.email}
    </Button>
  );
  return me.can_create_studios ? (
    <PlainPage title="Create a studio" footer={footer}>
      <NewStudioForm />
    </PlainPage>
  ) : (
    <PlainPage
      title="You are in no studio"
      description="Ask a studio’s owner for an invitation link, and open it here."
      footer={footer}
    />
  );
}
