import type { Function as FunctionNode, Node } from '@babel/types';
import { descendants, isFunction, isMember, nameOf, unwrap } from '../../syntax/nodes.js';
import { follow } from './follow.js';
import type { Trail } from './trail.js';
import { DEPTH } from './trail.js';
import { moveTo, type Value } from './value.js';

/**
 * What `test.extend` hands over under a name to `asker`, the function that takes the fixture. An override gets the
 * fixture that it overrides. Any other function may get that of any call within reach.
 */
export function fixtureOf(value: Value, name: string, asker: FunctionNode, trail: Trail): Value[] {
  const { sources, sites } = value.context;
  const start: Value = { ...value, context: { ...value.context, callers: [], calls: new Map() } };
  const overriding = value.source.ancestorsOf(asker).find((node) => definitionIn(node, name) === asker);
  const definitions = overriding
    ? moveTo(start, baseOf(overriding)).flatMap((base) => lastDefinition(base, name, trail))
    : sources
        .reachable(sites, value.source)
        .flatMap((source) =>
          source.callsOf('extend').flatMap((call) => moveTo({ ...start, source }, definitionIn(call, name))),
        )
        .filter(({ node }) => !passesOn(node, name));
  return definitions.flatMap((definition) => moveTo(definition, handedOver(definition.node)));
}

/** The definition that is in force for a `test` object: that of its last `extend` which has one. */
function lastDefinition(test: Value, name: string, trail: Trail): Value[] {
  const node = unwrap(test.node);
  const own = definitionIn(node, name);
  if (own) return moveTo(test, own);
  if (trail.length > DEPTH.names) return [];
  const inside = [...trail, test];
  const within = (values: Value[]): Value[] => values.flatMap((value) => lastDefinition(value, name, inside));
  if (node.type === 'CallExpression' && nameOf(node.callee) === 'mergeTests')
    return node.arguments.map((merged) => within(moveTo(test, merged))).findLast(({ length }) => length > 0) ?? [];
  const base = baseOf(node);
  return within(base ? moveTo(test, base) : (follow({ ...test, node }, inside) ?? []));
}

/** The `test` of `test.extend(…)`. */
function baseOf(node: Node): Node | undefined {
  const callee = node.type === 'CallExpression' ? node.callee : undefined;
  return isMember(callee) && nameOf(callee) === 'extend' ? callee.object : undefined;
}

/** The function or value that a call of `extend` gives for a fixture, without its options. */
function definitionIn(call: Node, name: string): Node | null | undefined {
  const given = call.type === 'CallExpression' && baseOf(call) ? call.arguments[0] : undefined;
  const fixtures = given && unwrap(given);
  if (fixtures?.type !== 'ObjectExpression') return undefined;
  const entry = fixtures.properties.findLast((property) => 'key' in property && nameOf(property.key) === name);
  const written = entry?.type === 'ObjectProperty' ? unwrap(entry.value) : entry;
  return written?.type === 'ArrayExpression' ? written.elements[0] : written;
}

/** Whether it is an override that hands over what it was given, and so is no definition of its own. */
function passesOn(definition: Node, name: string): boolean {
  const [taken] = isFunction(definition) ? definition.params : [];
  const given = handedOver(definition);
  if (taken?.type !== 'ObjectPattern' || given?.type !== 'Identifier') return false;
  return taken.properties.some(
    (entry) => entry.type === 'ObjectProperty' && nameOf(entry.key) === name && nameOf(entry.value) === given.name,
  );
}

function handedOver(definition: Node): Node | undefined {
  if (!isFunction(definition)) return definition;
  const use = nameOf(definition.params[1]);
  const call = descendants(definition.body).find(
    (node) => node.type === 'CallExpression' && nameOf(node.callee) === use,
  );
  return call?.type === 'CallExpression' ? call.arguments[0] : undefined;
}
