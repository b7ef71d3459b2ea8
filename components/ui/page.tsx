import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { PageTitle } from './page-title';

/** A page's column: a `PageHeader`, then `Section`s. */
export function Page({ className, ...props }: ComponentProps<'div'>) {
  return <div className={cn('mx-auto flex w-full max-w-6xl flex-col gap-7 px-4 py-6 md:p-8', className)} {...props} />;
}

interface HeadingProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

function HeadingRow({ description, actions, children }: Omit<HeadingProps, 'title'> & { children: ReactNode }) {
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-64">
        {children}
        {description && <p className="mt-0.5 max-w-3xl text-muted">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}

export function PageHeader({ title, ...row }: HeadingProps) {
  return (
    <HeadingRow {...row}>
      <PageTitle className="wrap-anywhere font-semibold text-xl tracking-tight">{title}</PageTitle>
    </HeadingRow>
  );
}

export function Section({ title, id, children, ...row }: HeadingProps & { id?: string; children: ReactNode }) {
  return (
    <section id={id} className="flex min-w-0 scroll-mt-6 flex-col gap-3">
      <HeadingRow {...row}>
        <h2 className="wrap-anywhere font-semibold text-base">{title}</h2>
      </HeadingRow>
      {children}
    </section>
  );
}
