'use client';

import { Check, Copy } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button, type ButtonProps } from './button';
import { copyText } from './clipboard';
import { Dialog } from './dialog';
import { Textarea } from './fields';

const CONFIRMATION_MS = 2000;

/** Copies `text`. Where the browser refuses, it shows the text selected. */
export function CopyButton({ text, children = 'Copy', ...props }: ButtonProps & { text: string }) {
  const [state, setState] = useState<'idle' | 'copied' | 'refused'>('idle');
  useEffect(() => {
    if (state !== 'copied') return;
    const timer = setTimeout(() => setState('idle'), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [state]);

  return (
    <>
      <Button {...props} onClick={async () => setState((await copyText(text)) ? 'copied' : 'refused')}>
        {state === 'copied' ? <Check /> : <Copy />}
        {children}
      </Button>
      <span role="status" className="sr-only">
        {state === 'copied' && 'Copied'}
      </span>
      <Dialog
        open={state === 'refused'}
        onClose={() => setState('idle')}
        title="Copy it by hand"
        description="The browser did not allow copying. The text is selected: press Ctrl-C or ⌘C."
      >
        <Textarea
          readOnly
          aria-label="Text to copy"
          rows={10}
          value={text}
          onFocus={(event) => event.target.select()}
          className="font-mono text-xs"
        />
      </Dialog>
    </>
  );
}
