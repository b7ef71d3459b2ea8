/** Gives each word a number. The empty word is 0. */
export class Glossary {
  private readonly ids = new Map<string, number>();

  constructor(readonly words: string[] = ['']) {
    words.forEach((word, id) => {
      this.ids.set(word, id);
    });
  }

  /** -1 for a word that it lacks. */
  find(word: string): number {
    return this.ids.get(word) ?? -1;
  }

  add(word: string): number {
    const known = word === '' ? 0 : this.ids.get(word);
    if (known !== undefined) return known;
    this.ids.set(word, this.words.length);
    return this.words.push(word) - 1;
  }
}
