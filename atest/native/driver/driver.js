// An Appium driver for a GTK app, which it reaches through AT-SPI. Its page source has the form of UiAutomator2's, so
// that a suite and the product see it as an Android app. It shares no code with the product.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { DOMParser } from '@xmldom/xmldom';
import { BaseDriver, errors } from 'appium/driver.js';
import xpath from 'xpath';

/** Debian's own, which has the bindings. */
const PYTHON = '/usr/bin/python3';
const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
const ATTRIBUTES = { resourceId: 'resource-id', description: 'content-desc', text: 'text', className: 'class' };

const having = (attribute, value) => `[@${attribute}="${value}"]`;
const STRATEGIES = {
  xpath: (path) => path,
  id: (id) => `.//*${having('resource-id', id)}`,
  'accessibility id': (id) => `.//*${having('content-desc', id)}`,
  'class name': (name) => `.//*${having('class', name)}`,
  '-android uiautomator': (code) =>
    `.//*${[...code.matchAll(/\.(\w+)\("(.*?)"\)/g)].map(([, name, value]) => having(ATTRIBUTES[name], value)).join('')}`,
};

export class AtSpiDriver extends BaseDriver {
  locatorStrategies = Object.keys(STRATEGIES);
  desiredCapConstraints = { app: { isString: true, presence: true }, appArguments: { isArray: true } };

  async createSession(...args) {
    const session = await super.createSession(...args);
    const script = fileURLToPath(new URL('desktop.py', import.meta.url));
    this.desktop = spawn(PYTHON, [script], { stdio: ['pipe', 'pipe', 'inherit'] });
    this.answers = createInterface({ input: this.desktop.stdout })[Symbol.asyncIterator]();
    await this.startApp();
    return session;
  }

  async deleteSession() {
    this.app?.kill();
    this.desktop?.kill();
    await super.deleteSession();
  }

  async startApp() {
    if (this.app?.kill()) await once(this.app, 'exit');
    const env = { ...process.env, GTK_MODULES: 'gail:atk-bridge' };
    this.app = spawn(PYTHON, [this.opts.app, ...(this.opts.appArguments ?? [])], { env, stdio: 'inherit' });
    await this.ask('attach', this.app.pid);
  }

  async ask(...command) {
    this.desktop.stdin.write(`${JSON.stringify(command)}\n`);
    const { value, error } = JSON.parse((await this.answers.next()).value);
    if (error) throw new errors.UnknownError(error);
    return value;
  }

  async read() {
    return new DOMParser().parseFromString(await this.ask('source'), 'text/xml');
  }

  async nodeOf(id) {
    const node = xpath.select1(`//*${having('handle', id)}`, await this.read());
    if (!node) throw new errors.StaleElementReferenceError();
    return node;
  }

  async execute(script) {
    if (script !== 'mobile: restartApp') throw new errors.NotImplementedError();
    await this.startApp();
  }

  async getPageSource() {
    return (await this.ask('source')).replace(/ handle="\d+"/g, '');
  }

  async findElOrEls(strategy, selector, isList, within) {
    const nodes = xpath.select(STRATEGIES[strategy](selector), within ? await this.nodeOf(within) : await this.read());
    const elements = nodes.map((node) => ({ [ELEMENT]: node.getAttribute('handle') }));
    if (!isList && elements.length === 0) throw new errors.NoSuchElementError();
    return isList ? elements : elements[0];
  }

  async getElementRect(id) {
    const [x, y, right, bottom] = (await this.getAttribute('bounds', id)).match(/-?\d+/g).map(Number);
    return { x, y, width: right - x, height: bottom - y };
  }

  async getAttribute(name, id) {
    return (await this.nodeOf(id)).getAttribute(name);
  }

  getText = (id) => this.getAttribute('text', id);
  getName = (id) => this.getAttribute('class', id);
  elementDisplayed = async (id) => (await this.getAttribute('displayed', id)) === 'true';
  clear = (id) => this.ask('write', Number(id), '');
  setValue = (text, id) => this.ask('write', Number(id), [text].flat().join(''));

  async click(id) {
    const { x, y, width, height } = await this.getElementRect(id);
    await this.ask('tap', x + width / 2, y + height / 2);
  }

  /** One finger, which taps or swipes. */
  async performActions([{ actions }]) {
    const [from, to] = actions.filter(({ type }) => type === 'pointerMove');
    await (to ? this.ask('swipe', from.x, from.y, from.y - to.y) : this.ask('tap', from.x, from.y));
  }
}
