import type { Node } from '@babel/types';
import { descendants, isFunction, nameOf, propertyOf, unwrap } from '../../syntax/nodes.js';
import { moveTo, type Value, valueAt } from './value.js';

/** What the `test.extend` calls within reach hand over under a fixture's name. */
export function fixtureOf(value: Value, name: string): Value[] {
  const { sources, sites } = value.context;
  return sources.reachable(sites, value.source).flatMap((source) =>
    source.calls.flatMap(({ callee, arguments: [fixtures] }) => {
      const definition = nameOf(callee) === 'extend' && fixtures && propertyOf(unwrap(fixtures), name);
      if (!definition) return [];
      const made = definition.type === 'ArrayExpression' ? definition.elements[0] : definition;
      return moveTo(
        { ...valueAt({ source, node: definition }, sources, [], sites), needs: value.needs },
        made && handedOver(made),
      );
    }),
  );
}

function handedOver(made: Node): Node | undefined {
  if (!isFunction(made)) return made;
  const use = nameOf(made.params[1]);
  const call = descendants(made.body).find((node) => node.type === 'CallExpression' && nameOf(node.callee) === use);
  return call?.type === 'CallExpression' ? call.arguments[0] : undefined;
}
