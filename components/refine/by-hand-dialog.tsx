import { useState, useTransition } from 'react';
import type { Origins, PacketView, TallyView } from '@/lib/views/refine';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { CodeBlock } from '../ui/code';
import { CopyButton } from '../ui/copy-button';
import { Dialog } from '../ui/dialog';
import { Field, Textarea } from '../ui/fields';
import { Loaded } from '../ui/loaded';
import { reach } from '../ui/use-action';
import { useLoaded } from '../ui/use-loaded';
import { type Subject, useRefine } from './context';
import { FactList, NOTHING_TO_DO, OriginFacts, Tally } from './parts';

interface ExchangeProps {
  packet: PacketView & Origins;
  onAnswered(tally: TallyView): void;
  /** The packet no longer waits for an answer. */
  onStale(): void;
}

function Exchange({ packet, onAnswered, onStale }: ExchangeProps) {
  const { actions } = useRefine();
  const [reply, setReply] = useState('');
  const [refusal, setRefusal] = useState<{ message: string; code?: string } | null>(null);
  const [isPending, startTransition] = useTransition();
  const check = () =>
    startTransition(async () => {
      const result = await reach(() => actions.answer(packet.id, reply));
      if (result.ok) onAnswered(result.value);
      else setRefusal(result);
    });
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h3 className="font-semibold">
          {packet.step === 'find' ? 'This packet asks for patterns' : 'This packet asks for drafts'}
        </h3>
        <CopyButton text={packet.prompt}>Copy packet</CopyButton>
      </div>
      <FactList>
        <OriginFacts origins={packet} />
      </FactList>
      <CodeBlock label="Packet" className="max-h-36 shrink-0">
        {packet.prompt}
      </CodeBlock>
      <Field label="The model's whole reply">
        <Textarea
          rows={5}
          value={reply}
          className="font-mono text-xs"
          onChange={({ target }) => setReply(target.value)}
        />
      </Field>
      {refusal && (
        <Callout role="alert" tone="bad">
          {refusal.message}{' '}
          {refusal.code === 'invalid' && 'Nothing was stored. Tell the model that, and paste its new reply.'}
        </Callout>
      )}
      <div className="flex justify-end gap-2">
        {refusal?.code === 'conflict' && <Button onClick={onStale}>Get the next packet</Button>}
        <Button variant="primary" disabled={isPending || reply.trim() === ''} onClick={check}>
          {isPending ? 'Checking…' : 'Check the answer'}
        </Button>
      </div>
    </>
  );
}

function NextPacket({
  project,
  proposal,
  ...exchange
}: Omit<ExchangeProps, 'packet'> & { project?: string; proposal?: string }) {
  const { actions } = useRefine();
  const result = useLoaded(() => actions.packet({ project, proposal }));
  return (
    <Loaded result={result}>
      {(packet) =>
        packet ? <Exchange packet={packet} {...exchange} /> : <Callout tone="good">{NOTHING_TO_DO}</Callout>
      }
    </Loaded>
  );
}

/** For a model that cannot be started from here: the owner carries each packet there, and its answer back. */
export function ByHandDialog({ subject, project, onClose }: { subject?: Subject; project?: string; onClose(): void }) {
  const [round, setRound] = useState<{ count: number; tally?: TallyView }>({ count: 0 });
  const next = (tally?: TallyView) => setRound({ count: round.count + 1, tally });
  return (
    <Dialog
      open
      wide
      hasEdits
      onClose={onClose}
      title={subject ? `Write “${subject.title}” with any model` : 'Refine with any model'}
      description="Copy the packet into a fresh chat, and paste the reply here. The packet waits if you close this."
    >
      {round.tally && (
        <div role="status" className="flex flex-col gap-2">
          <h3 className="font-semibold">The answer was checked</h3>
          <Tally tally={round.tally} />
        </div>
      )}
      {!(subject && round.tally) && (
        <NextPacket
          key={round.count}
          project={project}
          proposal={subject?.id}
          onAnswered={next}
          onStale={() => next()}
        />
      )}
    </Dialog>
  );
}
