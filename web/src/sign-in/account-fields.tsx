import type { NewAccount } from "#api";
import { Input } from "../ui/field.tsx";
import type { Entered } from "../ui/form.tsx";

export function AccountFields() {
  return (
    <>
      <Input label="Your name" name="name" autoComplete="name" required maxLength={80} autoFocus />
      <Input label="Email" name="email" type="email" autoComplete="username" required />
      <NewPassword label="Password" />
    </>
  );
}

export function NewPassword({ label }: { label: string }) {
  return (
    <Input
      label={label}
      hint="10 characters or more."
      name="password"
      type="password"
      autoComplete="new-password"
      required
      minLength={10}
    />
  );
}

export function accountOf(entered: Entered): NewAccount {
  return { name: entered("name"), email: entered("email"), password: entered("password") };
}
