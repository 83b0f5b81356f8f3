import { useAction } from "../api/queries.ts";
import { Input } from "../ui/field.tsx";
import { Form, Saved } from "../ui/form.tsx";
import { Card } from "../ui/layout.tsx";

interface NameFormProps {
  label: string;
  name: string;
  save: (body: { name: string }) => Promise<unknown>;
}

export function NameForm({ label, name, save }: NameFormProps) {
  const rename = useAction(save);
  return (
    <Card className="p-4">
      <Form
        submit="Rename"
        status={rename}
        secondary={<Saved when={rename.isSuccess} />}
        onSubmit={(entered) => rename.mutate({ name: entered("name") })}
      >
        <Input
          label={label}
          name="name"
          defaultValue={name}
          required
          maxLength={80}
          className="max-w-sm"
          onChange={rename.reset}
        />
      </Form>
    </Card>
  );
}
