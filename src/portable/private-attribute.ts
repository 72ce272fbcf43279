/**
 * An attribute that may hold a secret, or may only say which item an element is, as `data-session="1041"` and
 * `data-author` do. The matcher reads it, but it is never stored as it is, sent, or made into a selector.
 */
export const PRIVATE_ATTRIBUTE = /auth|session/i;
