// The one reader of POSIX shell lines. It runs nothing, and makes the best of a line that is not valid.
// `shell-quote` is no use here: it takes a newline for a space, and knows neither here-documents nor `$(…)`.

/** A variable stands in a word as its name between two of these. Any other expansion has no name. */
export const EXPANSION = '\0';

/** A simple command, or a subshell with its redirections. */
export interface Command {
  /** Without their quotes. */
  words: string[];
  /** Its words and redirections as they were typed. */
  typed: string[];
  /** Those of its words with a `{` outside quotes, which a shell may expand. */
  braced?: Set<string>;
  /** The files that its output is redirected to. */
  outputs: string[];
  /** What its here-documents hold. */
  input: string;
  /** The scripts in its `$(…)`, backticks and `<(…)`. */
  substitutions: Script[];
  subshell?: Script;
  /** What follows it: `|`, `&&`, `||`, `&`, `;`, a newline or nothing. */
  operator: string;
}

/** A whole command: one pipeline, or a block (a loop, `if`, `case` or `{ … }`) with all that it holds. */
export interface Statement {
  /** As it was typed, on however many lines. With `heredocs` after it, it can be run by itself. */
  text: string;
  /** The here-documents that follow `text`, from the newline before them to their last end marker. */
  heredocs: string;
  commands: Command[];
  isBlock: boolean;
}

export type Script = Statement[];

/** What is nested deeper is misread. */
export const MAX_DEPTH = 32;
export const UNKNOWN = EXPANSION + EXPANSION;
const REDIRECT = /\d*(<<<|<<-?|<>|<&|<|&>>?|>&|>>|>\||>)(?!\()/y;
const LINE = /[^\n]*\n|[^\n]+/y;
const PLAIN = /[^\s;&|()<>\\'"`$]+/y;
const VARIABLE = /\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\}|\{(?:[^}$`]|\$(?!\()){0,500}\}?|[\d?$!#@*-])/y;
/** In these, `>` compares. */
const COMPARISON = /\$?\(\([^\n]{0,500}?\)\)|\[\[\s[^\n]{0,500}?\s\]\]/y;

const OPERATOR = /&&|\|[|&]?|[;&)<>\n]/y;
const OPENS_BLOCK = /^(?:if|for|while|until|select|case|\{)$/;
const CLOSES_BLOCK = /^(?:fi|done|esac|\})$/;
/** After these, the next word may be a keyword too. */
export const LEADING_KEYWORD = /^(?:if|then|elif|else|while|until|do|time|!|\{)$/;

const emptyCommand = (): Command => ({ words: [], typed: [], outputs: [], input: '', substitutions: [], operator: '' });
const emptyStatement = (): Statement => ({ text: '', heredocs: '', commands: [], isBlock: false });

class Parser {
  private position = 0;
  private heredocs: { command: Command; end: string; expands: boolean; within: Statement[] }[] = [];
  /** The statement being read at each depth. */
  private readonly open: Statement[] = [];

  constructor(
    private readonly source: string,
    private readonly onWord?: () => void,
  ) {}

  script(closer = '', depth = 0): Script {
    const script: Script = [];
    for (let isClosed = false; !isClosed && this.position < this.source.length; isClosed = this.eat(closer)) {
      const statement = this.statement(closer, depth);
      if (statement.commands.length > 0) script.push(statement);
    }
    return script;
  }

  private statement(closer: string, depth: number): Statement {
    const statement = emptyStatement();
    this.open[depth] = statement;
    const blocks: string[] = [];
    let command = emptyCommand();
    let mayBeKeyword = true;
    let start: number | undefined;
    let end = 0;
    const finish = () => Object.assign(statement, { text: this.source.slice(start ?? end, end) });
    while (this.position < this.source.length) {
      // In a `case`, a bracket ends a pattern.
      if (this.source[this.position] === closer && !(closer === ')' && blocks.at(-1) === 'case')) break;
      if (this.take(/[^\S\n]+|\\\n|#[^\n]*/y)) continue;
      const from = this.position;
      const isFirst = command.typed.length === 0;
      const operator = this.part(command, closer, depth);
      if (operator !== undefined) {
        command.operator = operator;
        const goesOn = blocks.length > 0 || statement.commands.at(-1)?.operator.match(/^\|&?$/);
        if (!goesOn) finish();
        if (operator === '\n') this.readHeredocs();
        if (!goesOn) return statement;
        command = emptyCommand();
        mayBeKeyword = true;
        continue;
      }
      if (isFirst) statement.commands.push(command);
      start ??= from;
      end = this.position;
      const word = this.source.slice(from, end);
      if (mayBeKeyword && CLOSES_BLOCK.test(word)) blocks.pop();
      if (mayBeKeyword && OPENS_BLOCK.test(word)) blocks.push(word);
      statement.isBlock ||= blocks.length > 0;
      mayBeKeyword = word === '()' || (mayBeKeyword && LEADING_KEYWORD.test(word));
    }
    return finish();
  }

  /** Adds the next word, redirection or subshell to `command`, or else gives the operator that ends it. */
  private part(command: Command, closer: string, depth: number): string | undefined {
    let from = this.position;
    const redirect = this.take(REDIRECT);
    if (redirect) {
      if (this.take(/[^\S\n]+/y)) {
        command.typed.push(redirect[0]);
        from = this.position;
      }
      const start = this.position;
      const target = this.word(command, closer, depth);
      this.redirect(redirect[1] ?? '', command, target, depth, this.position - start === target.length);
    } else if (this.comparison(command, depth)) command.words.push(UNKNOWN);
    else if (this.take(/[<>]+\(/y) || (command.subshell && this.eat('('))) {
      command.substitutions.push(this.nested(')', depth));
    } else if (this.eat('(')) command.subshell = this.nested(')', depth);
    else {
      const operator = this.take(OPERATOR)?.[0];
      if (operator) return operator;
      command.words.push(this.word(command, closer, depth));
      // The items of an array, as in `files=(a b)`, are no commands.
      if (this.source[this.position - 1] === '=') this.take(/\([^()`]*\)/y);
    }
    this.onWord?.();
    command.typed.push(this.source.slice(from, this.position));
    return undefined;
  }

  private nested(closer: string, depth: number): Script {
    return depth < MAX_DEPTH ? this.script(closer, depth + 1) : [];
  }

  private comparison(command: Command, depth: number): boolean {
    const text = this.take(COMPARISON)?.[0];
    if (text) this.substitutionsIn(text.slice(2), command, depth);
    return text !== undefined;
  }

  /** For text in which only `$(…)` and backticks run. */
  private substitutionsIn(text: string, command: Command, depth: number): void {
    const inner = new Parser(text, this.onWord);
    inner.open.push(...Array.from({ length: depth + 1 }, emptyStatement));
    while (inner.position < text.length) inner.doubleQuoted(command, depth);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.source);
    if (match) this.position = pattern.lastIndex;
    return match;
  }

  private eat(text: string): boolean {
    const found = text !== '' && this.source.startsWith(text, this.position);
    if (found) this.position += text.length;
    return found;
  }

  private redirect(operator: string, command: Command, target: string, depth: number, isUnquoted: boolean): void {
    if (operator === '<<' || operator === '<<-') {
      this.heredocs.push({ command, end: target, expands: isUnquoted, within: this.open.slice(0, depth + 1) });
    } else if (operator === '<<<') command.input += target;
    else if (operator.includes('>') && !(operator === '>&' && /^(\d+|-)$/.test(target))) command.outputs.push(target);
  }

  private readHeredocs(): void {
    for (const { command, end, expands, within } of this.heredocs.splice(0)) {
      const from = this.position;
      for (let line = this.take(LINE); line && line[0].trim() !== end; line = this.take(LINE)) {
        this.onWord?.();
        command.input += line[0];
      }
      if (expands) this.substitutionsIn(this.source.slice(from, this.position), command, within.length - 1);
      // A statement that is still being read gets these lines as part of its text.
      for (const statement of within) {
        if (statement.text) statement.heredocs += `\n${this.source.slice(from, this.position).trimEnd()}`;
      }
    }
  }

  /** Reads a `$…` or backtick expansion, if one starts here. */
  private expansion(command: Command, closer: string, depth: number): string | null {
    if (this.source.startsWith('$((', this.position) && this.comparison(command, depth)) return UNKNOWN;
    if (this.take(/\$\(pwd\)|`pwd`/y)) return `${EXPANSION}PWD${EXPANSION}`;
    const innerCloser = this.eat('$(') ? ')' : closer !== '`' && this.eat('`') ? '`' : null;
    if (innerCloser) {
      command.substitutions.push(this.nested(innerCloser, depth));
      return UNKNOWN;
    }
    const variable = this.take(VARIABLE);
    return variable && `${EXPANSION}${variable[1] ?? variable[2] ?? ''}${EXPANSION}`;
  }

  private doubleQuoted(command: Command, depth: number): string {
    let text = '';
    while (this.position < this.source.length && !this.eat('"')) {
      text += this.take(/\\(["\\$`])/y)?.[1] ?? this.expansion(command, '', depth) ?? this.take(/[^"\\$`]+|./sy)?.[0];
    }
    return text;
  }

  private wordPart(command: Command, closer: string, depth: number): string | undefined {
    if (this.take(/\\\n/y)) return '';
    const quoted = this.take(/'([^']*)'?|\$'((?:[^'\\]|\\.)*)'?|\\(.?)/sy);
    if (quoted) return quoted[1] ?? quoted[2] ?? quoted[3];
    if (this.eat('"')) return this.doubleQuoted(command, depth);
    return this.take(PLAIN)?.[0] ?? this.expansion(command, closer, depth) ?? this.take(/\$/y)?.[0];
  }

  private word(command: Command, closer: string, depth: number): string {
    let text = '';
    let isBraced = false;
    for (;;) {
      const isPlain = !`'"\\$`.includes(this.source.charAt(this.position));
      const part = this.wordPart(command, closer, depth);
      if (part === undefined) break;
      isBraced ||= isPlain && part.includes('{');
      text += part;
    }
    if (isBraced) command.braced = (command.braced ?? new Set<string>()).add(text);
    return text;
  }
}

/** `onWord` hears of each word, and each line of a here-document. It may throw, to stop a read that is too long. */
export function parseShell(line: string, onWord?: () => void): Script {
  return new Parser(line.replaceAll(EXPANSION, '').replace(/\r\n?/g, '\n'), onWord).script();
}
