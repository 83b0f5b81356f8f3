import { Select } from "../ui/field.tsx";

interface ConnectionSelectProps {
  connections: readonly { id: string; name: string }[];
  value: string;
  onChange: (id: string) => void;
  label?: string;
  hideLabel?: boolean;
  className?: string;
}

/** Chooses a repository. It is not shown when there is only one. */
export function ConnectionSelect({
  connections,
  label = "Repository",
  ...rest
}: ConnectionSelectProps) {
  if (connections.length < 2) return null;
  const options = connections.map(({ id, name }) => ({ value: id, label: name }));
  return <Select label={label} options={options} {...rest} />;
}
