import type { ReactNode } from "react";

export function Code({ children }: { children: ReactNode }) {
  return (
    <code className="rounded-sm bg-hover px-1 py-px text-[0.9em] wrap-anywhere">{children}</code>
  );
}

/** Renders untrusted text. Backticks set code apart; all other markup stays the text that it is. */
export function Prose({ children }: { children: string }) {
  return children
    .split(/(?<!`)`([^`\n]+)`(?!`)/)
    .map((part, index) => (index % 2 === 1 ? <Code key={index}>{part}</Code> : part));
}

export function Bullets({ items }: { items: readonly string[] }) {
  return (
    <ul className="list-disc space-y-1 pl-4.5 marker:text-faint">
      {items.map((item, index) => (
        <li key={index}>
          <Prose>{item}</Prose>
        </li>
      ))}
    </ul>
  );
}

/** A path with its folder dimmed, so that a list of them can be read by name. */
export function Path({ children: path }: { children: string }) {
  const cut = path.lastIndexOf("/") + 1;
  return (
    <span className="font-mono text-xs wrap-anywhere">
      <span className="text-faint">{path.slice(0, cut)}</span>
      {path.slice(cut)}
    </span>
  );
}
