import { expect, test } from 'vitest';
import { routingTable } from './routing';

const tries = (results: string, model: string | null = 'm', type = 'fix') =>
  [...results].map((letter, at) => ({ at, type, model, passed: letter === 'p' }));

test.each([
  ['fpppppppppp', 'cheaper'],
  ['pppppppppf', 'cheaper'],
  ['ffpppppppp', undefined],
  ['ppppp', undefined],
  ['pppppfpppf', 'stronger'],
  ['pppfpppppf', undefined],
  ['ff', 'stronger'],
])('after %s the advice is %s', (results, advice) => {
  expect(routingTable(tries(results).reverse())[0]?.advice?.try).toBe(advice);
});

test('each task type and model has its own row, and an unknown model gets no advice', () => {
  const routes = routingTable([...tries('pf'), ...tries('p', 'm', 'docs'), ...tries('ff', null)]);
  expect(routes.map(({ type, model, passes, tasks, advice }) => [type, model, passes, tasks, advice])).toEqual([
    ['docs', 'm', 1, 1, null],
    ['fix', 'm', 1, 2, null],
    ['fix', null, 0, 2, null],
  ]);
});
