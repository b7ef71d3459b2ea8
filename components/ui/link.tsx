import NextLink from 'next/link';
import type { ComponentProps } from 'react';
import { type ButtonStyle, buttonStyles } from './button-styles';
import { cn } from './cn';

type LinkProps = ComponentProps<typeof NextLink>;

/** Never prefetches: the server is local, and rendering the inbox counts as showing it. */
export function Link(props: LinkProps) {
  return <NextLink prefetch={false} {...props} />;
}

export function LinkButton({ variant, size, className, ...props }: LinkProps & ButtonStyle) {
  return <Link className={cn(buttonStyles({ variant, size }), className)} {...props} />;
}
