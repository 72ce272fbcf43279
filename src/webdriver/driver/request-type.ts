/** The parts of a network event of WebDriver BiDi that tell what its request is for. */
export interface RequestEvent {
  navigation?: string | null;
  /** Only the first event of a request has it. */
  initiator?: { type?: string };
  request: {
    initiatorType?: string | null;
    destination?: string;
    headers?: { name: string; value: { value: string } }[];
  };
  response?: { status: number };
}

/** Such as `document`, `script` or `xhr`. Chromium names no type for an XMLHttpRequest, a stream, a font or an icon. */
export function requestType({ navigation, initiator, request, response }: RequestEvent): string {
  const named = navigation ? 'document' : request.destination || request.initiatorType;
  if (named) return named;
  const isStream = request.headers?.some(({ name, value }) =>
    /^(range: |accept: text\/event-stream)/i.test(`${name}: ${value.value}`),
  );
  if (initiator) return initiator.type === 'script' && !isStream ? 'xhr' : '';
  // Of a request whose start was not heard, an error counts, unless it may be that of a missing icon.
  return response && response.status >= 400 && response.status !== 404 ? 'xhr' : '';
}
