/** A step that runs between two times. With no end, it has failed. */
export const step = (id, kind, beganAt, endedAt, more) => ({
  ...{ id, kind, action: id, locator: '', stack: [], calledAt: beganAt, beganAt, endedAt },
  ...more,
});

export const request = (line, sender, answeredAt, more) => ({
  ...{ id: line, line, isWrite: !line.startsWith('GET'), sender, ending: '', answeredAt },
  ...more,
});

export const ORDERS = 'GET /api/orders';

/** A click that asks for the orders, and these steps after it. */
export const afterClick = (answeredAt, ...steps) => ({
  steps: [step('click', 'action', 1, 10), ...steps],
  requests: [request(ORDERS, 'click', answeredAt)],
});
