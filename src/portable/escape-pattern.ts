/** A regular expression that matches this text and nothing else. Git's extended syntax reads it the same way. */
export const escapePattern = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
