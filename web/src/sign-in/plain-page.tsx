import type { ReactNode } from "react";

interface PlainPageProps {
  title: string;
  description?: ReactNode;
  footer?: ReactNode;
  children?: ReactNode;
}

/** The frame of every page outside a studio. */
export function PlainPage({ title, description, footer, children }: PlainPageProps) {
  return (
    <main className="mx-auto max-w-sm px-4 pt-[10dvh] pb-12 text-center">
      <title>{`${title} · Groundplan`}</title>
      <img src="/icon.svg" alt="" className="mx-auto size-10" />
      <h1 className="mt-4 text-xl font-semibold tracking-tight">{title}</h1>
      {description && <p className="mt-1.5 text-balance text-soft">{description}</p>}
      {children && (
        <div className="mt-6 rounded-xl border bg-surface p-5 text-left shadow-xs">{children}</div>
      )}
      {footer && <div className="mt-5 text-xs text-balance text-faint">{footer}</div>}
    </main>
  );
}
