import { expect, test } from 'vitest';
import { Shards } from '../../src/reporter/shards.js';

/** Each blob is `<shard or -> <its tests or -> [status] [tag]`. */
function gapsOf(blobs) {
  const shards = new Shards();
  for (const blob of blobs) {
    const [shard, titles, status = 'passed', ...tags] = blob.split(' ');
    const [current, total] = shard.split('/').map(Number);
    shards.begin({ shard: total ? { current, total } : null, tags });
    for (const title of titles.replace('-', '')) shards.add({ titlePath: () => [title] });
    shards.end({ status });
  }
  return shards.gaps;
}

test.for([
  ['all its shards', ['1/2 a', '2/2 b failed'], undefined],
  ['a shard that had no test', ['1/2 a', '2/2 -'], undefined],
  ['runs that were not sharded', ['- a', '- b'], undefined],
  ['a shard that was run again', ['1/2 ab failed', '1/2 ba', '2/2 c'], undefined],
  ['two projects in two shards each', ['1/2 a', '1/2 c', '2/2 b', '2/2 -'], undefined],
  ['one shard missing', ['1/3 a', '3/3 c'], 'The merge lacks shard 2/3.'],
  ['only an empty shard', ['3/3 -'], 'The merge lacks shards 1/3, 2/3.'],
  ['two ways of splitting', ['1/2 a', '2/2 b', '1/3 c', '2/3 d'], 'The merge lacks shard 3/3.'],
  ['a shard of one project missing', ['1/2 a', '1/2 c', '2/2 b'], 'The merge lacks shard 2/2 (in 1 of 2 sets).'],
  [
    'a shard of one environment missing',
    ['1/2 a passed @linux', '1/2 a passed @windows', '2/2 b passed @linux'],
    'The merge lacks shard 2/2 (in 1 of 2 sets).',
  ],
  ['an interrupted shard beside a failed one', ['1/2 a failed', '2/2 b interrupted'], 'Shard 2/2 was interrupted.'],
  ['a run that timed out', ['- a failed', '- b timedout'], 'One of the merged runs hit its global timeout.'],
])('what a merge with %s lacks', ([, blobs, gaps]) => {
  expect(gapsOf(blobs)).toBe(gaps);
});
