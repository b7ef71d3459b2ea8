import type { Preview } from '@/lib/apply/preview';
import type { ProposalView } from '@/lib/views/inbox/view';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Dialog } from '../ui/dialog';
import { DiffView } from '../ui/diff-view';
import { formatCount } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { useLoaded } from '../ui/use-loaded';
import { useInbox } from './actions';

interface ApplyDialogProps {
  proposal: ProposalView;
  onApply(token: string): void;
  onPrompt(): void;
  onClose(): void;
}

function loadInWords({ lines, bytes, totalLines }: Preview['alwaysLoaded']): string {
  if (bytes === 0) return 'Adds no always-loaded text.';
  const total = totalLines > 0 ? `, making ${formatCount(totalLines, 'line')} in all` : '';
  const size = formatCount(bytes, 'byte');
  return `Adds ${lines > 0 ? `${formatCount(lines, 'line')} (${size})` : size} of always-loaded text${total}.`;
}

export function ApplyDialog({ proposal, onApply, onPrompt, onClose }: ApplyDialogProps) {
  const { actions } = useInbox();
  const result = useLoaded(() => actions.preview(proposal.id));
  const preview = result?.ok ? result.value : null;
  const isRefused = result?.ok === false;
  return (
    <Dialog
      open
      wide
      onClose={onClose}
      title={proposal.title}
      description={
        isRefused
          ? 'This cannot be applied. Nothing was changed.'
          : 'Exactly this will be written, and you can undo it.'
      }
      footer={
        <>
          <p className="mr-auto text-muted text-xs">{preview && loadInWords(preview.alwaysLoaded)}</p>
          <Button onClick={onClose}>Cancel</Button>
          {isRefused && (
            <Button
              variant="primary"
              onClick={() => {
                onClose();
                onPrompt();
              }}
            >
              Make me a prompt
            </Button>
          )}
          {preview && (
            <Button
              autoFocus
              variant="primary"
              onClick={() => {
                onClose();
                onApply(preview.token);
              }}
            >
              Write {formatCount(preview.files.length, 'file')}
            </Button>
          )}
        </>
      }
    >
      <Loaded result={result}>
        {({ files, notes, unverified }) => (
          <>
            {notes.map((note) => (
              <Callout key={note} tone={unverified.includes(note) ? 'warn' : 'neutral'}>
                {note}
              </Callout>
            ))}
            {files.map(({ file, name, diff }) => (
              <DiffView key={file} file={name} diff={diff} />
            ))}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
