import { cva, type VariantProps } from 'class-variance-authority';

export const buttonStyles = cva(
  'inline-flex shrink-0 select-none items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium disabled:opacity-50 [&_svg]:size-3.5',
  {
    variants: {
      variant: {
        primary: 'bg-solid text-on-solid shadow-control not-disabled:hover:brightness-95',
        secondary: 'border border-line-strong bg-raised shadow-control not-disabled:hover:bg-hover',
        ghost: 'text-muted not-disabled:hover:bg-hover not-disabled:hover:text-ink',
        danger: 'border border-bad/30 bg-bad-soft text-bad not-disabled:hover:border-bad',
      },
      size: { md: 'h-8 px-2.5 text-sm', sm: 'h-7 px-2 text-xs', icon: 'size-7' },
    },
    defaultVariants: { variant: 'secondary', size: 'md' },
  },
);

export type ButtonStyle = VariantProps<typeof buttonStyles>;
