/** The address of every record on a native screen. It is no path, so that no test borrows another's record by it. */
export const NATIVE_ADDRESS = 'app';
