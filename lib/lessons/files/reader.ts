import { orReport, type Problem } from '@/lib/base/errors';
import { listFolder, readText } from '@/lib/base/files/text';

/** The last parse of each file, since one command loads the lessons several times. As JSON, for loading changes it. */
const lastParsed = new Map<string, { text: string; json: string }>();

/** Reads many files that people edit. One that fails becomes a problem, and the rest goes on. */
export class Reader {
  readonly problems: Problem[] = [];

  /** `beforeRead` hears of every file and folder, whether or not it exists. */
  constructor(private readonly beforeRead: (file: string) => void = () => {}) {}

  attempt<T>(file: string, work: () => T): T | null {
    return orReport(this.problems, file, work);
  }

  list(folder: string): string[] {
    this.beforeRead(folder);
    return this.attempt(folder, () => listFolder(folder)) ?? [];
  }

  /** `null` if the file is missing or bad. */
  parse<T>(file: string, parser: (text: string) => T): T | null {
    this.beforeRead(file);
    return this.attempt(file, () => {
      const text = readText(file);
      return text === null ? null : parser(text);
    });
  }

  /** For a parser whose result is plain data that follows from the file and `sort` alone, so that it may be remembered. */
  parseData<T>(file: string, sort: string, parser: (text: string) => T): T | null {
    return this.parse(file, (text) => {
      const known = lastParsed.get(sort + file);
      if (known?.text === text) return JSON.parse(known.json);
      const value = parser(text);
      lastParsed.set(sort + file, { text, json: JSON.stringify(value) });
      return value;
    });
  }
}
