// The pages and the steps that the speed benchmark runs.

const WORDS = 'amber birch cedar delta ember fjord grove heath inlet juniper kelp larch maple north olive pine'.split(
  ' ',
);
const nameOf = (index) =>
  [...index.toString(16).padStart(4, '0')].map((digit) => WORDS[Number.parseInt(digit, 16)]).join(' ');
const slugOf = (index) => nameOf(index).replaceAll(' ', '-');

const ELEMENTS_IN_A_ROW = 5;
/** The steps use the first rows only, so that they are the same steps on a page of any size. */
const ROWS_USED = 10;

/** A list of rows with a label, a field, a text and a button each. `prefix` starts every id, so changing it is drift. */
export function pageOf(elements, prefix) {
  const rows = Array.from({ length: elements / ELEMENTS_IN_A_ROW }, (_, index) => {
    const [name, slug] = [nameOf(index), slugOf(index)];
    return `<div class="row" data-row="${slug}"><label for="${prefix}-field-${slug}">Note on ${name}</label>
<input id="${prefix}-field-${slug}" class="note" name="${slug}" data-testid="note-${slug}" placeholder="About ${name}">
<span id="${prefix}-state-${slug}" class="state" data-testid="state-${slug}" title="State of ${name}">${name} is open</span>
<button id="${prefix}-save-${slug}" class="save" data-testid="save-${slug}" title="Keep ${name}">Save ${name}</button></div>`;
  });
  return `<!doctype html><title>Notes</title><h1>Notes</h1>${rows.join('\n')}`;
}

/** 200 steps on 200 distinct locators: for each of ten rows, five clicks, five fills, five assertions and five reads. */
export const STEPS = Array.from({ length: ROWS_USED }, (_, index) => {
  const [name, slug] = [nameOf(index), slugOf(index)];
  const row = `[data-row="${slug}"]`;
  const buttons = [
    `locator('#a-save-${slug}')`,
    `getByTestId('save-${slug}')`,
    `getByRole('button', { name: 'Save ${name}' })`,
    `getByText('Save ${name}')`,
    `locator('${row} .save')`,
  ];
  const fields = [
    `locator('#a-field-${slug}')`,
    `getByTestId('note-${slug}')`,
    `getByLabel('Note on ${name}')`,
    `getByPlaceholder('About ${name}')`,
    `locator('${row} .note')`,
  ];
  const states = [
    `locator('#a-state-${slug}')`,
    `getByTestId('state-${slug}')`,
    `getByText('${name} is open')`,
    `getByTitle('State of ${name}')`,
    `locator('${row} .state')`,
  ];
  const others = [
    `locator('${row} label')`,
    `getByTitle('Keep ${name}')`,
    `locator('${row} > span')`,
    `locator('${row}').getByRole('button')`,
    `locator('label[for="a-field-${slug}"]')`,
  ];
  return [
    ...buttons.map((locator) => `await page.${locator}.click();`),
    ...fields.map((locator) => `await page.${locator}.fill('some words');`),
    ...states.map((locator) => `await expect(page.${locator}).toContainText('open');`),
    ...others.map((locator) => `await page.${locator}.textContent();`),
  ];
}).flat();

/** The same steps for Selenium, with each sort of `By`. */
export const SELENIUM_STEPS = Array.from({ length: ROWS_USED }, (_, index) => {
  const slug = slugOf(index);
  const row = `[data-row="${slug}"]`;
  const ways = (part, id, testId) => [
    `driver.findElement(By.id('a-${id}-${slug}'))`,
    `driver.findElement(By.css('[data-testid="${testId}-${slug}"]'))`,
    `driver.findElement(By.xpath('//div[@data-row="${slug}"]/*[@class="${part}"]'))`,
    `driver.findElement(By.css('${row}')).findElement(By.className('${part}'))`,
    `driver.wait(until.elementLocated(By.css('${row} .${part}')), 5000)`,
  ];
  return [
    ...ways('save', 'save', 'save').map((element) => `await ${element}.click();`),
    ...ways('note', 'field', 'note').map((element) => `await ${element}.sendKeys('some words');`),
    ...ways('state', 'state', 'state').map((element) => `assert.match(await ${element}.getText(), /open/);`),
    ...ways('save', 'save', 'save').map((element) => `await ${element}.getAttribute('title');`),
  ];
}).flat();

export const clickById = (index) => `await page.locator('#a-save-${slugOf(index)}').click();`;

/** 2,000 reads in a loop, as a test makes that checks a table. */
export const READS = [
  `for (let turn = 0; turn < 200; turn++) for (const slug of ${JSON.stringify(Array.from({ length: ROWS_USED }, (_, index) => slugOf(index)))})
      await page.locator('#a-state-' + slug).textContent();`,
];

/** 500 reads in a loop. */
export const SELENIUM_READS = READS.map((loop) =>
  loop.replace('200', '50').replace(/page\.locator.*/, "driver.findElement(By.id('a-state-' + slug)).getText();"),
);

const polling = (address) => `<script>(async () => { for (let n = 1; ; n++) await fetch(${address}); })()</script>`;

/** What a page may be doing all the time. */
export const BACKGROUND = {
  ticker: `<ul id="feed"></ul><script>setInterval(() => feed.innerHTML = '<li>' + Date.now() + '</li>', 100)</script>`,
  'cursor-poll': polling("'/?answerIn=200&after=' + n"),
  'long-poll': polling("'/?answerIn=25000'"),
  'status-line': '<p role="status">Waiting for new notes…</p>',
  spinner: '<span class="spinner">◌</span>',
};
