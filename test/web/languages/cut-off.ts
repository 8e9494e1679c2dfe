import type { Page } from 'playwright-core';

/** Runs in the page, so it can use nothing from outside itself. */
function faultsOnPage() {
  const SLACK_PX = 1.5;
  const ARROW_PX = 18;
  /** Made to be scrolled sideways. */
  const SIDEWAYS = '.office .grid, .suggestions';
  /** Text must stay within the nearest of these. */
  const BOXES = '.button, .toggle, .choice label, .seat-plate, .caption, .panel';
  /** Each lies over the rest by design. */
  const LAYERS = '.notices, .overheard, .own-turn, .card:not(.panel), dialog > header, .composer';
  const isTyped = (text: string) =>
    /\p{Script=Cyrillic}/u.test(text) && !/[^\P{L}\p{Script=Cyrillic}]/u.test(text);

  const faults = new Set<string>();
  const scope = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body;
  for (const each of [document.documentElement, scope]) {
    if (each.scrollWidth > each.clientWidth) faults.add(`${each.localName} scrolls sideways`);
  }

  /** What can be seen of one line of text. Nothing, if it is only for screen readers or is scrolled away. */
  function seenPart(text: string, holder: Element, line: DOMRect) {
    // A line's box is taller than its letters.
    const halfPx = parseFloat(getComputedStyle(holder).fontSize) * 0.4;
    const middle = (line.top + line.bottom) / 2;
    const seen = { left: line.left, right: line.right, top: middle - halfPx, bottom: middle + halfPx };
    let fault: string | undefined;
    let [scrollsAcross, scrollsDown] = [false, false];
    for (let each: Element | null = holder; each && each !== document.body; each = each.parentElement) {
      const { clipPath, overflowX, overflowY } = getComputedStyle(each);
      if (clipPath === 'inset(50%)') return;
      const clips = overflowX !== 'visible';
      if (!clips && each !== holder.closest(BOXES)) continue;
      const box = each.getBoundingClientRect();
      scrollsAcross ||= each.matches(SIDEWAYS);
      scrollsDown ||= overflowY === 'auto';
      const across = Math.max(box.left - seen.left, seen.right - box.right) > SLACK_PX;
      const down = Math.max(box.top - seen.top, seen.bottom - box.bottom) > SLACK_PX;
      // A seat's markers sit on the edge of its plate.
      if (
        ((across && !scrollsAcross) || (down && !scrollsDown)) &&
        (clips || !holder.closest('.seat-marker, .seat-clock'))
      )
        fault ??= `${clips ? 'is cut off by' : 'spills out of'} ${each.localName}.${each.className}`;
      if (each === scope) break;
      if (!clips) continue;
      seen.left = Math.max(seen.left, box.left);
      seen.right = Math.min(seen.right, box.right);
      seen.top = Math.max(seen.top, box.top);
      seen.bottom = Math.min(seen.bottom, box.bottom);
    }
    if (seen.left < seen.right && Math.max(-seen.left, seen.right - innerWidth) > SLACK_PX)
      fault ??= 'leaves the screen';
    if (fault && !isTyped(text) && !holder.closest('bdi, .seat-name')) faults.add(`"${text}" ${fault}`);
    return seen;
  }

  const lines = [];
  const nodes = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    const node = nodes.currentNode;
    const [text, holder] = [node.textContent!.trim(), node.parentElement!];
    if (!text || !holder.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const range = new Range();
    range.selectNode(node);
    for (const line of range.getClientRects()) {
      const seen = seenPart(text, holder, line);
      if (seen) lines.push({ ...seen, node, text, layer: holder.closest(LAYERS) });
    }
    if (range.getClientRects().length < 2 || holder.closest('code, .visually-hidden')) continue;
    for (const { 0: word, index } of node.textContent!.matchAll(/\p{Script=Latin}{2,}/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (
        new Set([...range.getClientRects()].filter(({ width }) => width > 0).map(({ top }) => top)).size > 1
      )
        faults.add(`"${word}" is broken across lines`);
    }
  }
  for (const [index, a] of lines.entries()) {
    for (const b of lines.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (a.node !== b.node && a.layer === b.layer && Math.min(across, down) > SLACK_PX)
        faults.add(`"${a.text}" overlaps "${b.text}"`);
    }
  }

  const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;
  for (const field of scope.querySelectorAll<HTMLInputElement | HTMLSelectElement>('[placeholder], select')) {
    const text = 'placeholder' in field ? field.placeholder : (field.selectedOptions[0]?.text ?? '');
    const { fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(field);
    ruler.font = `${fontSize} ${fontFamily}`;
    const roomPx =
      field.clientWidth -
      parseFloat(paddingLeft) -
      parseFloat(paddingRight) -
      ('placeholder' in field ? 0 : ARROW_PX);
    if (field.checkVisibility() && !isTyped(text) && ruler.measureText(text).width > roomPx + SLACK_PX)
      faults.add(`"${text}" is cut off by its field`);
  }
  return [...faults];
}

/** Text of ours that is clipped, spills or overlaps, in the topmost dialog or else the page. People must type in Cyrillic. */
export const cutOff = (page: Page) => page.evaluate(faultsOnPage);
