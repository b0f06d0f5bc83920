import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "./link.tsx";

interface ScreenProps {
  title: string;
  /** The screens above it, as labels and addresses. */
  trail?: [label: string, href: string][];
  badge?: ReactNode;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Screen({ title, trail, badge, about, actions, children }: ScreenProps) {
  return (
    <div className="mx-auto flex w-full max-w-360 grow flex-col gap-4 p-4 md:px-8 md:py-6">
      <title>{`${title} · Rowgate`}</title>
      <header className="mb-1 flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0">
          {trail && (
            <nav aria-label="Breadcrumb" className="mb-1.5 flex items-center gap-1 text-muted">
              {trail.map(([label, href]) => (
                <Link key={href} href={href} className="flex min-w-0 items-center gap-1 hover:text-ink">
                  <span className="truncate">{label}</span>
                  <ChevronRight className="size-3.5" />
                </Link>
              ))}
            </nav>
          )}
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <h1 className="wrap-anywhere font-semibold text-xl tracking-tight">{title}</h1>
            {badge}
          </div>
          {about && <p className="wrap-anywhere mt-1 text-muted">{about}</p>}
        </div>
        {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

interface CardProps {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, about, actions, className, children }: CardProps) {
  return (
    <section aria-label={title} className={clsx("card flex flex-col", className)}>
      <header className="flex min-h-12 flex-wrap items-center justify-between gap-x-4 gap-y-2 px-4 py-2">
        <div className="flex min-w-0 flex-wrap items-baseline gap-x-2.5">
          <h2 className="font-semibold">{title}</h2>
          {about && <p className="text-muted text-xs">{about}</p>}
        </div>
        {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

/** A row of headline figures. */
export function Figures({ children }: { children: ReactNode }) {
  return (
    <dl className="card grid grid-cols-2 gap-px overflow-hidden bg-line lg:auto-cols-fr lg:grid-flow-col lg:grid-cols-none">
      {children}
    </dl>
  );
}

export function Figure({ label, value, children }: { label: string; value: ReactNode; children?: ReactNode }) {
  return (
    <div className="min-w-0 bg-card px-4 py-3.5">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="mt-1 flex items-center gap-2 font-semibold text-xl tabular-nums tracking-tight">{value}</dd>
      {children && <dd className="mt-0.5 truncate text-muted text-xs">{children}</dd>}
    </div>
  );
}
