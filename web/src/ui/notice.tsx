import { clsx } from "clsx";
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const LOOKS = {
  neutral: { icon: Info, box: "bg-sunken", mark: "text-faint" },
  good: { icon: CircleCheck, box: "border-good/25 bg-good-wash", mark: "text-good" },
  warn: { icon: TriangleAlert, box: "border-warn/25 bg-warn-wash", mark: "text-warn" },
  bad: { icon: CircleAlert, box: "border-bad/25 bg-bad-wash", mark: "text-bad" },
};

interface NoticeProps {
  tone?: keyof typeof LOOKS;
  icon?: LucideIcon;
  title?: ReactNode;
  /** A button or link that resolves it. */
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone = "neutral", icon, title, action, children }: NoticeProps) {
  const { box, mark, icon: usual } = LOOKS[tone];
  const Icon = icon ?? usual;
  return (
    <div
      role={tone === "bad" ? "alert" : "status"}
      className={clsx(
        "flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border px-3 py-2.5",
        box,
      )}
    >
      <div className="flex min-w-0 flex-1 basis-60 gap-2.5">
        <Icon className={clsx("mt-0.5", mark)} />
        <div className="min-w-0">
          {title && <p className="font-medium">{title}</p>}
          {children && <div className="text-soft">{children}</div>}
        </div>
      </div>
      {action}
    </div>
  );
}
