// The parts of WebdriverIO's API that are used here. WebdriverIO itself is never imported.

/** The key under which WebDriver names an element. */
export const ELEMENT_KEY = 'element-6066-11e4-a52e-4f735466cecf';

export type Command = (...args: unknown[]) => unknown;

/** What `$` and `$$` give: a promise that has the commands of its result too. */
export type Chain<Result = unknown> = PromiseLike<Result> & Record<string, unknown>;

/** What can be searched in. */
export interface Scope {
  /** Only a browsing context of version 10 has one. */
  contextId?: string;
  parent?: Scope;
  $(...args: unknown[]): Chain<Element>;
  $$(...args: unknown[]): Chain<List>;
}

export interface Element extends Scope {
  /** It has none while its search has found nothing. */
  elementId?: string | undefined;
  selector?: unknown;
}

export interface List extends Array<Element> {
  selector?: unknown;
  parent?: Scope;
}

export interface Response {
  statusCode: number;
  body?: { value?: unknown };
}

export interface Browser extends Scope {
  options: {
    waitforTimeout: number;
    baseUrl?: string;
    transformResponse?(response: Response, request: unknown): Response;
  };
  /** Has the commands of elements that the suite has overwritten. */
  __propertiesObject__?: { __elementOverrides__?: { value: object } };
  capabilities: { unhandledPromptBehavior?: unknown; browserName?: string };
  isBidi?: boolean;
  isNativeContext?: boolean;
  on(event: string, listener: (event: never) => void): void;
  off(event: string, listener: (event: never) => void): void;
  sessionSubscribe(params: { events: string[] }): Promise<unknown>;
  browsingContextGetTree(params: { maxDepth: number }): Promise<unknown>;
}

export interface Config {
  rootDir: string;
  framework: string;
  runner?: unknown;
  mochaOpts?: { dryRun?: boolean; parallelMode?: string };
  cucumberOpts?: { require?: string[] };
}

export const commandOf = (object: object, name: string): Command => Reflect.get(object, name) as Command;

/** What names an element in a command. */
export const handleOf = ({ elementId }: Element): object => ({ [ELEMENT_KEY]: elementId });
