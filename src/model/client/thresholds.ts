export const NEAR_THE_CAP = 0.9; // Servers count a few tokens apart. A reply cut off earlier met the server's own limit.
