/** Answers that are worked out once for each pair of objects, and last as long as those do. */
export class Memo<Answer> {
  readonly #answers = new WeakMap<object, WeakMap<object, Answer>>();

  of(first: object, second: object, work: () => Answer): Answer {
    const known = this.#answers.get(first) ?? new WeakMap<object, Answer>();
    this.#answers.set(first, known);
    if (!known.has(second)) known.set(second, work());
    return known.get(second) as Answer;
  }
}
