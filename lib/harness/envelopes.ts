// Harnesses keep adding messages that they file under the owner's name. These are told by their shape, since a list
// of tags would always trail. In doubt the text is the owner's: people type HTML, XML and logs.

/** An element that starts a line and ends one. */
const OPENING = /^<([a-z][\w-]{1,60})(\s[^<>]{0,500})?>/im;
/** "Another session sent a message:" */
const LEAD_IN = /^[^\n`]{0,200}:$/;

/** The last word of what is sent to an agent in place of a prompt. */
const DELIVERY = /(?:^|[_-])(?:message|notification|notice|event|activity|heartbeat|tick|wakeup|trigger|channel)s?$/i;
/** The last word of what an app tells an agent beside a prompt. */
const BRIEFING = /[_-](?:info|metadata|details|environment|settings|preamble)$/i;
/** What people call the things that they paste. */
const PASTED = /(?:^|[_-])(?:my|example|code|errors?|logs?|output|trace|commit)(?:$|[_-])/i;
/** What people call the parts of a prompt, as in `<feature_request>`. */
const PROMPT_PART =
  /^(?:user|task|goal|feature|bug|issue|problem|acceptance)[_-](?:query|input|prompt|message|request|report|description|statement|story|spec|criteria|list)$/i;
const SENDER = /\s(?:from|sender|source|\w+[_-]id)=|>\s*<(?:from|sender|source|\w+[_-]id)>/i;
/** Plain words on lines of their own, with no element inside. */
const LETTER = /^<[^<>]*>\r?\n[^<]*\n<\/[^<>]*>$/;
/** Whole sentences that ask nothing, from nobody in the first person. */
const STANDING_ORDER = /^(?![\s\S]*\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur)\b)[A-Z][^?]{30,}\.$/;
const ORDERS = /<(?:instructions?|prompt)>/i;
const PAGE_MARKUP =
  /\s(?:class|className|style|href|slot|xmlns\S*|v-\S+|[:@[(]\S+)=|<\/(?:div|span|p|a|li|button|h\d)>/;
const SENTENCE = /\p{L}+(?:[ ,]+\p{L}+){3}/u;

interface Block {
  name: string;
  /** From the opening tag to the closing one. */
  markup: string;
  before: string;
  after: string;
}

function firstBlock(text: string): Block | null {
  const opening = OPENING.exec(text);
  if (!opening) return null;
  const { 1: name = '', index } = opening;
  const closing = text.indexOf(`</${name}>`, index);
  if (closing === -1) return null;
  const end = closing + `</${name}>`.length;
  if (!/^[ \t\r]*(?:\n|$)/.test(text.slice(end))) return null;
  return { name, markup: text.slice(index, end), before: text.slice(0, index).trim(), after: text.slice(end).trim() };
}

const isCompound = (name: string) => /[_-]/.test(name);
const isOwnersName = (name: string) => PASTED.test(name) || PROMPT_PART.test(name);
const mayBeOwners = ({ name, markup }: Block) => isOwnersName(name) || PAGE_MARKUP.test(markup);

/** A message that names its sender. The words before and after it are the harness's own. */
function isDelivery({ name, markup, before, after }: Block): boolean {
  if (isOwnersName(name) || !isCompound(name) || !SENDER.test(markup)) return false;
  const isLetter = LETTER.test(markup) && SENTENCE.test(markup.slice(markup.indexOf('>'))) && !PAGE_MARKUP.test(markup);
  // Under an unknown name, the words around it must be the harness's too: people ask about what they paste.
  const isUnknownDelivery = isLetter && STANDING_ORDER.test(after);
  return (DELIVERY.test(name) || isUnknownDelivery) && (before === '' || LEAD_IN.test(before));
}

function isEnvelope(block: Block): boolean {
  const { name, markup } = block;
  if (SENDER.test(markup) && ORDERS.test(markup)) return true;
  if (mayBeOwners(block)) return false;
  if (!isCompound(name)) return DELIVERY.test(name) && SENDER.test(markup) && SENTENCE.test(markup);
  return DELIVERY.test(name) || SENTENCE.test(markup.replace(/<[^<>]*>/g, '\n'));
}

/** Whether a whole message is the harness's: envelopes alone, or a delivery with the words that come around it. */
export function isEnveloped(message: string): boolean {
  if (!message.includes('</')) return false;
  for (let block = firstBlock(message); block; block = firstBlock(block.after)) {
    if (isDelivery(block)) return true;
    if (block.before !== '' || !isEnvelope(block)) return false;
    if (block.after === '') return true;
  }
  return false;
}

/** The text without an app's briefing above it or below it. */
export function withoutBriefings(text: string): string {
  const block = text.includes('</') ? firstBlock(text) : null;
  if (!block || !BRIEFING.test(block.name) || mayBeOwners(block)) return text;
  if (block.before === '') return withoutBriefings(block.after);
  // What follows a colon is being shown.
  return block.after === '' && !block.before.endsWith(':') ? block.before : text;
}
