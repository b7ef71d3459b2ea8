import { toast } from '../ui/toast';

const SVG = 'http://www.w3.org/2000/svg';
const PAINTED = ['fill', 'stroke'] as const;

function element(name: string, attributes: Record<string, string | number>, text = ''): SVGElement {
  const made = document.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, String(value));
  made.textContent = text;
  return made;
}

/** A copy with its colours written out: the page's come from CSS variables, which a file lacks. */
function standalone(chart: SVGSVGElement): SVGSVGElement {
  const copy = document.importNode(chart, true);
  const copies = copy.querySelectorAll('*');
  chart.querySelectorAll('*').forEach((original, index) => {
    for (const name of PAINTED)
      if (original.hasAttribute(name)) copies[index]?.setAttribute(name, getComputedStyle(original)[name]);
  });
  // An inline style would win over those attributes.
  for (const part of [copy, ...copies]) part.removeAttribute('style');
  return copy;
}

/** Redraws the charts inside `area` as one SVG file, each caption and legend where the page has it. */
export function downloadFigure(area: HTMLElement, fileName: string): void {
  const charts = [...area.querySelectorAll<SVGSVGElement>('.recharts-wrapper > svg')];
  if (area.querySelector('table')) {
    toast.error('Show both as charts first.');
    return;
  }
  const { left, top, width, height } = area.getBoundingClientRect();
  const placeOf = (part: Element) => {
    const box = part.getBoundingClientRect();
    return { x: box.left - left, y: box.top - top, middle: box.top - top + box.height / 2, width: box.width };
  };
  const file = element('svg', {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': 'Inter, system-ui, sans-serif',
  });
  file.append(element('rect', { width, height, fill: getComputedStyle(document.body).backgroundColor }));

  for (const chart of charts) {
    const { x, y } = placeOf(chart);
    file.appendChild(element('g', { transform: `translate(${x} ${y})` })).append(standalone(chart));
  }
  for (const text of area.querySelectorAll('figcaption p, li')) {
    const { color, fontSize, fontWeight } = getComputedStyle(text);
    const { x, middle } = placeOf(text);
    const swatch = text.querySelector('span');
    if (swatch)
      file.append(element('circle', { cx: x + 4, cy: middle, r: 4, fill: getComputedStyle(swatch).backgroundColor }));
    const style = { fill: color, 'font-size': fontSize, 'font-weight': fontWeight, 'dominant-baseline': 'central' };
    file.append(element('text', { x: swatch ? x + 14 : x, y: middle, ...style }, text.textContent ?? ''));
  }

  const link = document.createElement('a');
  link.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(file))}`;
  link.download = fileName;
  link.click();
}
