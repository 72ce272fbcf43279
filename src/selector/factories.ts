/** The methods that make a locator. */
export const FACTORIES: readonly string[] = (
  'locator getByRole getByText getByLabel getByPlaceholder getByAltText getByTitle getByTestId frameLocator ' +
  'contentFrame owner filter visible within first last nth and or describe'
).split(' ');

export const isFactory = (method: string | undefined): boolean => FACTORIES.includes(method ?? '');
