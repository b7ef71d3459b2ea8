import { useState } from 'react';
import type { ProposalTitle } from '@/lib/views/inbox/titles';
import type { ProposalView } from '@/lib/views/inbox/view';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Dialog } from '../ui/dialog';
import { Loaded } from '../ui/loaded';
import { Picker, PickerGroup, PickerItem } from '../ui/picker';
import { Time } from '../ui/time';
import { useLoaded } from '../ui/use-loaded';
import { useInbox } from './actions';
import { TitleItems } from './title-items';
import type { Triage } from './triage';

interface PickerDialogProps {
  proposal: ProposalView;
  triage: Triage;
  onClose(): void;
}

/** What a merge would do besides moving the quotes and steps. */
function surprisesOf(proposal: ProposalView, into: ProposalTitle): string[] {
  const isDecided = into.status !== 'open' && into.status !== 'queued';
  const reach = into.namesItsFile
    ? 'and only the file that the other one names would change'
    : 'so the change would apply to all your projects';
  return [
    isDecided
      ? `That proposal is already ${into.status}, so this one leaves the inbox with no verdict of its own.`
      : [],
    proposal.project === into.project ? [] : `They belong to different projects, ${reach}.`,
  ].flat();
}

export function MergeDialog({ proposal, triage, onClose }: PickerDialogProps) {
  const titles = useLoaded(useInbox().actions.titles);
  const others = titles?.ok ? titles.value.filter(({ id }) => id !== proposal.id) : [];
  const [doubtful, setDoubtful] = useState<ProposalTitle | null>(null);

  function merge(into: ProposalTitle) {
    onClose();
    triage.merge(into);
  }

  if (doubtful) {
    return (
      <Dialog
        open
        onClose={onClose}
        title={`Merge into “${doubtful.title}”?`}
        description="You can undo it on that proposal."
        footer={
          <>
            <Button onClick={onClose}>Cancel</Button>
            <Button autoFocus variant="primary" onClick={() => merge(doubtful)}>
              Merge all the same
            </Button>
          </>
        }
      >
        {surprisesOf(proposal, doubtful).map((surprise) => (
          <Callout key={surprise} tone="warn">
            {surprise}
          </Callout>
        ))}
      </Dialog>
    );
  }
  return (
    <Dialog open bare onClose={onClose} title="Merge" description="Choose the proposal that takes this one's quotes.">
      <Picker
        label="Merge into…"
        empty={titles?.ok ? 'No other proposal matches.' : <Loaded result={titles}>{() => null}</Loaded>}
      >
        <PickerGroup heading={`The quotes and steps of “${proposal.title}” move to`}>
          <TitleItems
            titles={others}
            onSelect={(into) => (surprisesOf(proposal, into).length > 0 ? setDoubtful(into) : merge(into))}
          />
        </PickerGroup>
      </Picker>
    </Dialog>
  );
}

export function DropDialog({ proposal, triage, onClose }: PickerDialogProps) {
  const { quotes, sightings } = proposal;
  const heading =
    quotes.length < sightings ? `${quotes.length} of ${sightings} quotes; its own page has the rest` : 'Quotes';
  return (
    <Dialog open bare onClose={onClose} title="Drop a quote" description="Choose the quote that does not belong.">
      <Picker label="Which quote does not belong?" empty="No quote matches.">
        <PickerGroup heading={heading}>
          {quotes.map((quote) => (
            <PickerItem
              key={quote.signal}
              value={quote.signal}
              keywords={[quote.quote]}
              onSelect={() => {
                onClose();
                triage.drop(quote);
              }}
            >
              <span className="mr-auto truncate">{quote.quote || quote.harnessName}</span>
              <span className="text-muted text-xs">
                <Time at={quote.at} as="day" />
              </span>
            </PickerItem>
          ))}
        </PickerGroup>
      </Picker>
    </Dialog>
  );
}
