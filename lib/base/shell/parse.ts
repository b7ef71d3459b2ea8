// Splits a POSIX shell line into its simple commands. It runs nothing, and makes the best of a line that is not valid.
// `shell-quote` is no use here: it takes a newline for a space, and knows neither here-documents nor `$(…)`.

/** A variable stands in a word as its name between two of these. Any other expansion has no name. */
export const EXPANSION = '\0';

export interface Command {
  /** Without their quotes. */
  words: string[];
  /** The files that its output is redirected to. */
  outputs: string[];
  /** Its here-documents. */
  input: string;
}

/** A nested list is a subshell. */
export type Script = (Command | Script)[];

const MAX_DEPTH = 32;
export const UNKNOWN = EXPANSION + EXPANSION;
const REDIRECT = /\d*(<<<|<<-?|<>|<&|<|&>>?|>&|>>|>\||>)(?!\()/y;
const LINE = /[^\n]*\n|[^\n]+/y;
const PLAIN = /[^\s;&|()<>\\'"`$]+/y;
const VARIABLE = /\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\}|\{[^}]*\}|[\d?$!#@*-])/y;
/** In these, `>` compares. */
const COMPARISON = /\$?\(\([^\n]{0,500}?\)\)|\[\[\s[^\n]{0,500}?\s\]\]/y;

const emptyCommand = (): Command => ({ words: [], outputs: [], input: '' });

class Parser {
  private position = 0;
  private heredocs: { command: Command; end: string }[] = [];

  constructor(private readonly source: string) {}

  script(closer = '', depth = 0): Script {
    const script: Script = [];
    let command = emptyCommand();
    while (this.position < this.source.length && !(closer && this.eat(closer))) {
      if (this.take(/[^\S\n]+|\\\n|#[^\n]*/y)) continue;
      const operator = this.take(REDIRECT)?.[1];
      if (operator) this.redirect(operator, command, this.word(script, closer, depth));
      else if (this.take(COMPARISON)) command.words.push(UNKNOWN);
      else if (this.take(/[<>]*\(/y)) script.push(this.nested(')', depth));
      else if (this.take(/[;&|)<>\n]/y)) {
        if (this.source[this.position - 1] === '\n') this.readHeredocs();
        script.push(command);
        command = emptyCommand();
      } else command.words.push(this.word(script, closer, depth));
    }
    return [...script, command];
  }

  private nested(closer: string, depth: number): Script {
    return depth < MAX_DEPTH ? this.script(closer, depth + 1) : [];
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.source);
    if (match) this.position = pattern.lastIndex;
    return match;
  }

  private eat(text: string): boolean {
    const found = this.source.startsWith(text, this.position);
    if (found) this.position += text.length;
    return found;
  }

  private redirect(operator: string, command: Command, target: string): void {
    if (operator === '<<' || operator === '<<-') this.heredocs.push({ command, end: target });
    else if (operator === '<<<') command.input += target;
    else if (operator.includes('>') && !(operator === '>&' && /^(\d+|-)$/.test(target))) command.outputs.push(target);
  }

  private readHeredocs(): void {
    for (const { command, end } of this.heredocs.splice(0)) {
      for (let line = this.take(LINE); line && line[0].trim() !== end; line = this.take(LINE)) {
        command.input += line[0];
      }
    }
  }

  /** Reads a `$…` or backtick expansion, if one starts here. The commands inside it join `script`. */
  private expansion(script: Script, closer: string, depth: number): string | null {
    if (this.source.startsWith('$((', this.position) && this.take(COMPARISON)) return UNKNOWN;
    if (this.take(/\$\(pwd\)|`pwd`/y)) return `${EXPANSION}PWD${EXPANSION}`;
    const innerCloser = this.eat('$(') ? ')' : closer !== '`' && this.eat('`') ? '`' : null;
    if (innerCloser) {
      script.push(this.nested(innerCloser, depth));
      return UNKNOWN;
    }
    const variable = this.take(VARIABLE);
    return variable && `${EXPANSION}${variable[1] ?? variable[2] ?? ''}${EXPANSION}`;
  }

  private doubleQuoted(script: Script, depth: number): string {
    let text = '';
    while (this.position < this.source.length && !this.eat('"')) {
      text += this.take(/\\(["\\$`])/y)?.[1] ?? this.expansion(script, '', depth) ?? this.take(/[^"\\$`]+|./sy)?.[0];
    }
    return text;
  }

  private wordPart(script: Script, closer: string, depth: number): string | undefined {
    const quoted = this.take(/'([^']*)'?|\$'((?:[^'\\]|\\.)*)'?|\\(.?)/sy);
    if (quoted) return quoted[1] ?? quoted[2] ?? quoted[3];
    if (this.eat('"')) return this.doubleQuoted(script, depth);
    return this.take(PLAIN)?.[0] ?? this.expansion(script, closer, depth) ?? this.take(/\$/y)?.[0];
  }

  private word(script: Script, closer: string, depth: number): string {
    this.take(/[^\S\n]+/y);
    let text = '';
    for (;;) {
      const part = this.wordPart(script, closer, depth);
      if (part === undefined) return text;
      text += part;
    }
  }
}

export function parseShell(line: string): Script {
  return new Parser(line.replaceAll(EXPANSION, '').replace(/\r\n?/g, '\n')).script();
}
