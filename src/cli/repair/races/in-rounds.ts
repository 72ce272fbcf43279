/**
 * Takes the searches of several tests forward together, so that they share each run. One that gets no answer asks again,
 * for as long as any gets one.
 */
export async function inRounds<Question, Result, Answer>(
  searches: Map<string, Generator<Question, Result, Answer>>,
  answer: (due: Map<string, Question>) => Promise<Map<string, Answer>>,
): Promise<Map<string, Result>> {
  const results = new Map<string, Result>();
  const due = new Map<string, Question>();
  const note = (id: string, next: IteratorResult<Question, Result>): void => {
    if (!next.done) return void due.set(id, next.value);
    due.delete(id);
    results.set(id, next.value);
  };
  for (const [id, search] of searches) note(id, search.next());
  while (due.size > 0) {
    const answers = await answer(due);
    if (answers.size === 0) break;
    for (const [id, given] of answers) note(id, (searches.get(id) as Generator<Question, Result, Answer>).next(given));
  }
  return results;
}
