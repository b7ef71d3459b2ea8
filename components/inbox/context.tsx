import type { ContextTurn } from '@/lib/views/inbox/context';
import type { Quote } from '@/lib/views/inbox/view';
import { sessionHref } from '../ledger/session-href';
import { cn } from '../ui/cn';
import { formatCount } from '../ui/format';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { useLoaded } from '../ui/use-loaded';
import { useInbox } from './actions';

const VERBS = { command: 'Ran', edit: 'Edited', denial: 'Refused', interrupt: 'Stopped', skill: 'Skill' };

function AgentActions({ turn: { events, earlier, later } }: { turn: ContextTurn }) {
  if (events.length === 0) return null;
  return (
    <ol aria-label="What the agent did" className="mt-1 flex flex-col gap-0.5 text-muted text-xs">
      {earlier > 0 && <li>{formatCount(earlier, 'earlier step')}</li>}
      {events.map(({ id, type, subject, failed, detail, isMatch }) => {
        const wentWrong = failed || type === 'denial';
        return (
          <li key={id} className={cn('flex gap-2', isMatch && 'text-ink')}>
            <span className={cn('w-13 shrink-0', wentWrong && 'font-medium text-bad')}>
              {failed ? 'Failed' : VERBS[type]}
            </span>
            <span className="wrap-anywhere min-w-0 font-mono">
              <span className="line-clamp-2">{subject}</span>
              {wentWrong && detail && <span className="line-clamp-3 whitespace-pre-wrap border-l pl-2">{detail}</span>}
            </span>
          </li>
        );
      })}
      {later > 0 && <li>{formatCount(later, 'more step')}</li>}
    </ol>
  );
}

/** What the owner typed around a quote, and what the agent did. */
export function Context({ quote: { harness, session, at } }: { quote: Quote }) {
  const { actions } = useInbox();
  const result = useLoaded(() => actions.turns({ harness, session, at }));
  return (
    <Loaded result={result}>
      {(turns) =>
        turns.length === 0 ? (
          <p className="text-muted text-xs">No text of this session is stored on this machine.</p>
        ) : (
          <div className="rounded-md bg-subtle p-3">
            <ol aria-label="Your turns around this quote">
              {turns.map((turn) => {
                const isQuoted = turn.isMatch || turn.events.some(({ isMatch }) => isMatch);
                return (
                  <li
                    key={turn.id}
                    className={cn(
                      'border-l-2 py-1.5 pl-3',
                      isQuoted ? 'border-accent' : 'border-line-strong text-muted',
                    )}
                  >
                    <p dir="auto" className="wrap-anywhere line-clamp-4 whitespace-pre-wrap">
                      {turn.text}
                    </p>
                    <AgentActions turn={turn} />
                  </li>
                );
              })}
            </ol>
            <Link href={sessionHref({ harness, session })} className="link mt-2 inline-block text-xs">
              The whole session
            </Link>
          </div>
        )
      }
    </Loaded>
  );
}
