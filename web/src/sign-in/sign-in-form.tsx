import type { SignInInput } from "#api";
import { api } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import { Input } from "../ui/field.tsx";
import { Form } from "../ui/form.tsx";

export function SignInForm() {
  const signIn = useAction((input: SignInInput) => api.post("/sign-in", { body: input }));
  return (
    <Form
      wide
      submit="Sign in"
      status={signIn}
      onSubmit={(entered) =>
        signIn.mutate({ email: entered("email"), password: entered("password") })
      }
    >
      <Input label="Email" name="email" type="email" autoComplete="username" required autoFocus />
      <Input
        label="Password"
        name="password"
        type="password"
        autoComplete="current-password"
        required
      />
    </Form>
  );
}
