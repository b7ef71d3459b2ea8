import { Check } from 'lucide-react';
import { useState } from 'react';
import type { PromptOffer } from '@/lib/views/inbox/prompt-offer';
import { copyText } from '../ui/clipboard';
import { CopyButton } from '../ui/copy-button';
import { Dialog } from '../ui/dialog';
import { Select, Textarea } from '../ui/fields';
import { toast } from '../ui/toast';
import { reach } from '../ui/use-action';
import { useInbox } from './actions';

interface MadePrompt {
  offer: PromptOffer;
  isCopied: boolean;
}

/** Fetches a proposal's prompt and copies it, both on the one click. */
export function usePrompt() {
  const { actions } = useInbox();
  const [made, setMade] = useState<MadePrompt | null>(null);

  async function make(id: string) {
    const coming = reach(() => actions.prompt(id));
    const isCopied = await copyText(coming.then((result) => (result.ok ? result.value.prompt : Promise.reject())));
    const result = await coming;
    if (result.ok) setMade({ offer: result.value, isCopied });
    else toast.error(result.message);
  }

  return { made, make, close: () => setMade(null) };
}

const COPIED = (
  <span className="flex gap-1.5">
    <Check className="mt-0.5 text-good" /> Copied. Paste it into a fresh session, or copy a command that starts one.
  </span>
);

export function PromptDialog({ offer: { prompt, launches }, isCopied, onClose }: MadePrompt & { onClose(): void }) {
  const [harness, setHarness] = useState(launches[0]?.harness);
  const launch = launches.find((candidate) => candidate.harness === harness);
  return (
    <Dialog
      open
      wide
      onClose={onClose}
      title="Your prompt"
      description={isCopied ? COPIED : 'The browser did not allow copying. The text is selected: press Ctrl-C or ⌘C.'}
      footer={
        <>
          {launch && (
            <div className="mr-auto flex gap-2">
              <Select
                aria-label="Harness to start"
                value={harness}
                onChange={(event) => setHarness(event.target.value)}
                options={launches.map(({ harness: value, name }) => ({ value, label: name }))}
              />
              <CopyButton text={launch.command}>Copy command</CopyButton>
            </div>
          )}
          <CopyButton text={prompt}>Copy prompt</CopyButton>
        </>
      }
    >
      <Textarea
        readOnly
        aria-label="Prompt"
        rows={22}
        value={prompt}
        onFocus={({ target }) => isCopied || target.select()}
        className="resize-none border-line bg-subtle px-3.5 py-3 font-mono text-xs leading-5 focus-visible:outline-1"
      />
    </Dialog>
  );
}
