import { anyOf } from '@/lib/core/privacy/rule';
import { aroundCorrespondence, mentionsMessage } from './correspondence';

const TAGGED = /<([a-z][\w-]*)(?:\s[^<>\n]*)?>[\s\S]{0,20000}?<\/\1>/gi;
const ATTACHMENT = /\[(?:image|pasted|request interrupted)[^\]\n]*\]/gi;
/** A straight mark that starts a word opens a quotation within the quotation. */
const QUOTATION =
  /"(?:[^"]|(?<=[\s(])"(?=[\p{L}\p{N}])[^"]+")+"|“[^”]+”|«[^»]+»|「[^」]+」|'(?<!\S')[^'\n]{12,400}'(?!\w)/gu;

/** How the lines start that a program printed or that belong to a program. */
const MACHINE_START = new RegExp(
  `^(?:\\s*${anyOf([
    /[>$❯➜│|⎿⏺●✓✔✗✘×{}[\]]|\/\/|\/\*|@@|\+\+\+|---|===|[+-]\s{2,}|\+\S/,
    /at \S+.*[:(]|File ".*", line|Traceback|Caused by|npm (?:ERR|WARN)|diff --git/,
    /(?:[\w.]*(?:Error|Exception)|error|fatal|warning|panic|remote|hint)(?:\[\w+\])?:/,
    /(?:ERROR|WARN|WARNING|INFO|DEBUG|FAIL|FAILED|PASS)\b/,
    /import .* from |from \S+ import |(?:const|let|var) \w+ =|def \w+\(|func \w*\(|return .*;/,
  ])}|${/\S+:\d+(?::\d+)?[: ]/.source})`,
);
const MACHINE_MARK = /\d\d:\d\d:\d\d|[{};]\s*$|\S {4,}\S| := | => .*[({]|": /;
/** Every such mark has one of these, which are far quicker to look for. */
const MAY_BE_MARKED = /[:{};=]| {4}/;

/** Ends the owner's words: what follows the colon is someone else's. */
const INTRODUCTION = new RegExp(
  `(?:${[
    /\b(?:said|says|wrote|writes|replied|asked|sent(?: me)?(?: this)?|reads|prints|returns|shows)/,
    /\b(?:feedback|errors?|error messages?|output|logs?|trace|e-?mail|transcript|report|warnings?|findings?|the following \w+)/,
    /\b(?:message|comment|note|review|text|reply|thread|mail)s? (?:from|by|I got) [^:\n]{1,40}/,
    /\b(?:this|here(?:'s| is) (?:the|a|his|her|their)) (?:message|comment|note|review|text|thread)/,
    /\b(?:fail(?:s|ed|ing)?|crash(?:es|ed)?|breaks) (?:\w+ ){0,3}with/,
    /\b(?:dijo|dice|escribió|correo|salida|disse|erro)/,
    /说|写道|如下|报错|错误|日志|エラー|ログ|以下|曰く|에러|오류|로그/,
  ]
    .map((pattern) => pattern.source)
    .join('|')})(?:：|:(?=\\s))`,
  'i',
);
/** Without one of these, nothing in a prompt is set off as someone else's. Most prompts have none. */
const MAY_SET_OFF = /[\n\r:：`~<["“«「]|(?<!\S)'/;
const NOT_AN_INTRODUCTION = /\bI (?:\w+ )?(?:said|asked|wrote):$/i;
const FENCES = ['```', '~~~', '"""'];
/** A harness that does not know the command, or does not mark it, records it as a prompt. */
const SLASH_COMMAND = /^\s*\/[\w:-]+(?:\s|$)/;
const HEADING = /^#{1,4} /;
const MAX_LENGTH = 6000;
const MAX_LINES = 60;

/** A quotation of a few words is a name for something. A longer one is a passage. */
function isPassage(quotation: string): boolean {
  const wide = quotation.match(/[\u3040-\u9fff\uac00-\ud7af]/g)?.length ?? 0;
  return wide > 8 || quotation.split(/\s+/).length > 3;
}

/** The owner often goes on in a last short paragraph, which is kept. */
function withoutIntroduced(text: string): string {
  const match = /[:：]/.test(text) ? INTRODUCTION.exec(text) : null;
  if (!match) return text;
  const end = match.index + match[0].length;
  if (NOT_AN_INTRODUCTION.test(text.slice(0, end))) return text;
  const paragraphs = text
    .slice(end)
    .split(/\n\s*\n/)
    .filter((paragraph) => paragraph.trim());
  const last = paragraphs.length > 1 ? (paragraphs.at(-1) ?? '').trim() : '';
  const resumes = last.length < 160 && !last.includes('\n') && (paragraphs.length === 2 || /^\p{Ll}/u.test(last));
  return `${text.slice(0, end)}\n${resumes ? last : ''}`;
}

function isMachineLine(line: string): boolean {
  const start = line.slice(0, 400);
  return MACHINE_START.test(start) || (MAY_BE_MARKED.test(start) && MACHINE_MARK.test(start));
}

/** Between a paste's first and last recognisable line, the lines that read like prose are pasted too. */
function withoutMachineLines(text: string): string {
  if (!text.includes('\n')) return isMachineLine(text) ? '' : text;
  const lines = text.split('\n');
  const isMachine = lines.map(isMachineLine);
  const [first, last] = [isMachine.indexOf(true), isMachine.lastIndexOf(true)];
  const isDocument = lines.filter((line) => HEADING.test(line)).length > 1;
  const documentStart = isDocument ? lines.findIndex((line) => HEADING.test(line)) : lines.length;
  const standsAlone = (at: number) => !isMachine[at] && !lines[at - 1]?.trim() && !/^\s/.test(lines[at] ?? '');
  return lines
    .filter((_, at) => at < documentStart && (at < first || at > last || standsAlone(at)))
    .slice(0, MAX_LINES)
    .join('\n');
}

/** A fence that is never closed runs to the end. */
function withoutFences(text: string, fence: string): string {
  if (!text.includes(fence)) return text;
  return text
    .split(fence)
    .map((part, at) => (at % 2 === 0 ? part : '…'))
    .join('\n\n');
}

/** What the owner wrote in a prompt: no slash commands, code blocks, logs, pasted documents or quoted passages. */
export function ownProse(prompt: string): string {
  if (SLASH_COMMAND.test(prompt)) return '';
  if (prompt.length <= MAX_LENGTH && !MAY_SET_OFF.test(prompt) && !mentionsMessage(prompt))
    return isMachineLine(prompt) ? '' : prompt.trim();
  const unfenced = FENCES.reduce(withoutFences, prompt).replace(/\r\n?/g, '\n');
  const short = unfenced.length > MAX_LENGTH ? `${unfenced.slice(0, MAX_LENGTH)}\n${lastLines(unfenced)}` : unfenced;
  const unmarked = short.replace(TAGGED, '\n').replace(ATTACHMENT, ' ');
  const typed = withoutMachineLines(aroundCorrespondence(unmarked).map(withoutIntroduced).join('\n'));
  return typed.replace(QUOTATION, (quotation) => (isPassage(quotation) ? '"…"' : quotation)).trim();
}

function lastLines(text: string): string {
  const end = text.slice(Math.max(MAX_LENGTH, text.length - 500));
  return end.includes('\n') ? end.slice(end.indexOf('\n')) : '';
}
