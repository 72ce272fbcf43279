// What the names of a native widget are to the matcher. A selector and a snapshot must read them alike.

/** The attribute that holds an accessibility id which is a developer's name. */
export const TEST_ID = 'data-testid';

/** Such as `login`, `login-button` or `LoginButton`. Words for users have a capital and no hump, or are several. */
const IDENTIFIER = /^([a-z_][\w.:/-]*|[A-Z][\w.:/-]*([_.]\w|[a-z][A-Z]|-\w+-)[\w.:/-]*)$/;

/** An accessibility id is either words that a screen reader says, or a name that is only there for tests. */
export const attributeFor = (accessibilityId: string): string =>
  IDENTIFIER.test(accessibilityId) ? TEST_ID : 'aria-label';

/** What all the resource ids of one app start with, such as `com.shop:id/`. Android's own ids keep their start. */
export const packageOf = (resourceId: string): string => /^(?!android:)[\w.]+:id\//.exec(resourceId)?.[0] ?? '';

export const withoutPackage = (resourceId: string): string => resourceId.slice(packageOf(resourceId).length);
