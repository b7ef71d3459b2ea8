import { describe, expect, it } from 'vitest';
import { proposalsFor } from '@/e2e/support/typed-history';

describe('a direction for figures in three sessions', () => {
  it.each<[string, string[]]>([
    [
      'the background',
      [
        'use a white background for diagrams',
        'make the chart background white',
        'the figure should have a white background',
      ],
    ],
    ['the axes', ['label the axes on the chart', 'always label the axes', 'The plot is hard to read. Label the axes.']],
    [
      'what to leave out',
      ['no gradients in diagrams', "don't use gradients in the illustration", 'avoid gradients in figures'],
    ],
    [
      'the direction',
      ['make the diagram left to right', 'diagrams should flow left to right', 'redo the flowchart left-to-right'],
    ],
    [
      'text',
      ['no text in the image', "don't put any text in the generated image", 'remove the text from the illustration'],
    ],
    ['the title', ['remove the chart title', 'remove the diagram title', 'remove the title from the chart']],
    ['the shape', ['make the hero image 16:9', 'images should be 16:9', 'generate the image in 16:9']],
    ['the format', ['export the diagram as SVG', 'diagrams should be SVG', 'use SVG for the figure']],
    [
      'the background, in Japanese',
      ['図の背景は白にして', 'グラフの背景を白にしてください', '図の背景は白でお願いします'],
    ],
  ])('about %s becomes a rule for figures', async (_, prompts) => {
    expect(await proposalsFor(...prompts)).toMatchObject([
      { kind: 'craft', change: { type: 'rule', file: 'figures' } },
    ]);
  });

  it('becomes a skill when it asks for the same figure', async () => {
    const prompts = [
      'draw the architecture diagram',
      'create an architecture diagram',
      'please draw an architecture diagram',
    ];
    expect(await proposalsFor(...prompts)).toMatchObject([{ kind: 'craft', change: { type: 'skill' } }]);
  });

  it.each(['把图表标签放大', 'make the diagram server icons smaller'])('is still one in: %s', async (prompt) => {
    expect(await proposalsFor(prompt, prompt, prompt)).toMatchObject([{ kind: 'craft' }]);
  });

  it.each([
    'update the image tag in the manifest',
    'update the helm chart',
    'use the alpine base image',
    'remove the unused chart imports',
    'remove the image upload endpoint',
  ])('is a working routine or rule instead when the "figure" is software: %s', async (prompt) => {
    expect(await proposalsFor(prompt, prompt, prompt)).toMatchObject([{ kind: expect.stringMatching(/routine|loop/) }]);
  });

  it.each<[string, string[]]>([
    ['different directions', ['make the diagram bigger', 'make the diagram blue', 'use arrows in the diagram']],
    [
      'different backgrounds',
      ['make the chart background white', 'make the diagram background black', 'use a grey background for the image'],
    ],
    [
      'changes to one figure',
      ['make the sales chart bigger', 'make the sales chart blue', 'put a border on the sales chart'],
    ],
    ['container images', ['use the slim Docker image', 'use the slim docker image', 'use a slim Docker image']],
    ['page styles', ['make the background white', 'use a white background', 'make the background white']],
  ])('is not made of %s', async (_, prompts) => {
    expect((await proposalsFor(...prompts)).filter(({ kind }) => kind === 'craft')).toEqual([]);
  });
});
