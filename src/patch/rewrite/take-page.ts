import { endOf, isFunction, startOf } from '../../syntax/nodes.js';
import { findBinding } from '../source/find-binding.js';
import type { At } from '../source/source-file.js';
import { claim, type Option } from './option.js';

/** Adds the `page` fixture to the test that `place` is in, where that test does not take it. */
export function takePage(place: At): Option | undefined {
  const { source } = place;
  const body = source.testAround(place.node)?.arguments.at(-1);
  if (!isFunction(body) || findBinding(place, 'page')) return undefined;
  const [fixtures] = body.params;
  if (!fixtures) {
    const inside = source.text.indexOf('(', startOf(body)) + 1;
    return claim({ source, node: body }, [source.edit(inside, inside, '{ page }')]);
  }
  if (fixtures.type !== 'ObjectPattern' || fixtures.typeAnnotation) return undefined;
  const last = fixtures.properties.at(-1);
  const edit = last
    ? source.edit(endOf(last), endOf(last), `,${source.breakBefore(startOf(last)) || ' '}page`)
    : source.edit(startOf(fixtures), endOf(fixtures), '{ page }');
  return claim({ source, node: body }, [edit]);
}
