const KINDS = [
  'e-?mails?|mails?|messages?|msg|letter|memo|dms?|sms|chat|conversation|thread|voicemail|complaint|slack|whatsapp',
  'discord|teams|correo|mensaje|mensagem|courriel|nachricht',
].join('|');
const MESSAGE = `(?<!(?:commit|error|log|warning|toast) )(?:${KINDS})`;
const IN_UNSPACED = '(?:邮件|郵件|消息|聊天记录|メール|メッセージ|チャット|메일|메시지)';
/** Far quicker than the patterns below, and true of few prompts. */
const MENTION = new RegExp(
  String.raw`\b(?:${KINDS}|reply|respond|answer|name\](?=.{0,30}:))(?![a-z])|${IN_UNSPACED}`,
  'i',
);

/** The owner's last words before someone else's message. */
const INTRODUCTION = new RegExp(
  [
    String.raw`\b(?:this|these|that|following|his|her|their|\w+['’]s|the (?:customer|client|user)|est[ae]|ce|diese) (?:\w+ )?${MESSAGE}\b[^:.\n]{0,80}(?::(?=\s)|[.?]?[ \t]*\n)`,
    String.raw`\b${MESSAGE} (?:from|by|de|von|(?:that )?I (?:got|received))\b[^:\n]{0,60}(?::(?=\s)|\n)`,
    String.raw`\b(?:(?:from|on|in|via) (?:slack|teams|discord|whatsapp)|(?:reply|respond|answer) to (?:this|the following|\[name\])|from \[name\])[^:\n]{0,30}:(?=\s)`,
    String.raw`\b(?:${MESSAGE}\b[^.:\n]{0,40}\b(?:below|that follows|de abajo)|below is [^.:\n]{0,30}${MESSAGE}|(?:following|siguiente) ${MESSAGE})\b[^.:?\n]{0,80}[.:?\n]`,
    String.raw`(?:这|這|以下|下面|下記|この|次の|아래|다음|이 )[^\n。：:]{0,8}${IN_UNSPACED}[^\n。：:]{0,30}(?:[：:]|。?\n)`,
  ].join('|'),
  'i',
);
/** The first line of a message: a header, a greeting, or a chat line with its time. */
const FIRST_LINE =
  /^(?:(?:From|Subject|De|Von|Asunto|Betreff|件名|发件人)[:：] ?\S|-+ ?(?:Forwarded|Original) message|On .{8,80} wrote:|Dear \S|\[\d\d?:\d\d(?: ?[AP]M)?\] ?\S|[\p{Lu}[][\p{L} .[\]]{1,30} \[?\d\d?:\d\d(?: ?[AP]M)?\]?$)/mu;
const GREETING = /\n(?:Hi|Hello|Hey|Hola|Hallo|Bonjour)(?: [\p{L}[\]]+){0,3},/u;
const POINTING_BACK = new RegExp(String.raw`\b(?:${MESSAGE} above|above ${MESSAGE})\b`, 'i');
const SIGN_OFF = /^(?:(?:best|kind|warm|many)\b.{0,12}|thanks|thank you|regards|cheers|sincerely|saludos),?\n\s*\S/i;

function startOfMessage(text: string, isMentioned: boolean): number {
  const introduction = isMentioned ? INTRODUCTION.exec(text) : null;
  const starts = text.includes('\n') ? [text.search(FIRST_LINE), text.search(GREETING)] : [];
  if (introduction) starts.push(introduction.index + introduction[0].length);
  return Math.min(...starts.filter((start) => start >= 0));
}

/** A message has paragraphs and requests of its own, so it runs to its signature, its closing mark or the end. */
function wordsAfter(message: string): string {
  const paragraphs = message.trim().split(/\n\s*\n/);
  const [before = '', last = ''] = paragraphs.slice(-2).map((paragraph) => paragraph.trim());
  const isClosed = SIGN_OFF.test(before) || before === '…' || /^["“][\s\S]*["”]$/.test(before);
  return isClosed && !/^p\.?s\b|^sent from|\n/i.test(last) ? last : '';
}

export function mentionsMessage(text: string): boolean {
  return MENTION.test(text);
}

/** What stands before and after the email or chat message that was pasted into a text. */
export function aroundCorrespondence(text: string): string[] {
  const isMentioned = mentionsMessage(text);
  const pointer = isMentioned ? text.search(POINTING_BACK) : -1;
  if (pointer >= 0) return [text.slice(text.lastIndexOf('\n', pointer) + 1)];
  const start = startOfMessage(text, isMentioned);
  return start < text.length ? [text.slice(0, start), wordsAfter(text.slice(start))] : [text];
}
