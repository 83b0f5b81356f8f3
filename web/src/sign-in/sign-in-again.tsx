import { createPortal } from "react-dom";
import { Doorway } from "./plain-page.tsx";
import { SignInForm } from "./sign-in-form.tsx";

/** Covers the page and any dialog on it, and leaves them as they are, with all that was typed. */
export function SignInAgain() {
  return createPortal(
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions
    <dialog
      ref={(dialog) => dialog?.showModal()}
      aria-label="Sign in again"
      className="size-full max-h-none max-w-none bg-canvas text-ink"
      onCancel={(event) => event.preventDefault()}
      onKeyDown={(event) => {
        // Escape would close this, and the dialog beneath it.
        event.stopPropagation();
        if (event.key === "Escape") event.preventDefault();
      }}
    >
      <Doorway
        title="Sign in again"
        description="Your sign-in has ended. What you were writing is kept, as long as you don’t reload."
      >
        <SignInForm />
      </Doorway>
    </dialog>,
    document.body,
  );
}
