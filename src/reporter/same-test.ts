import type { TestRef } from '../patch/fix-plan.js';

type Named = Pick<TestRef, 'project' | 'file' | 'title'>;

/** The same for a test's retries and repeats, and once its line has moved. */
export const keyOfTest = ({ project, file, title }: Named): string => JSON.stringify([project, file, title]);

export const isSameTest = (a: Named, b: Named): boolean => keyOfTest(a) === keyOfTest(b);
