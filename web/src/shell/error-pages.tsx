import { Link } from "@tanstack/react-router";
import { CircleAlert, MapPinOff } from "lucide-react";
import { Button, buttonClass } from "../ui/button.tsx";
import { Empty } from "../ui/states.tsx";

export function NotFound() {
  return (
    <>
      <title>Not found · Groundplan</title>
      <h1 className="sr-only">Not found</h1>
      <Empty
        icon={MapPinOff}
        title="There is nothing at this address"
        action={
          <Link to="/" className={buttonClass()}>
            Go to your studio
          </Link>
        }
      >
        It may have been removed, or belong to a studio that you have not joined. An owner can send
        you an invitation.
      </Empty>
    </>
  );
}

export function Crashed({ error }: { error: unknown }) {
  return (
    <Empty
      icon={CircleAlert}
      title="This page could not be shown"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      Nothing that was saved is lost. If reloading does not help, report this: {String(error)}
    </Empty>
  );
}
