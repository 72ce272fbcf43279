import { PRIVATE_ATTRIBUTE } from '../portable/tokens.js';
import { isRendered } from './elements.js';
import { markupOf, refOf } from './markup.js';

const DROPPED = 'script,style,link,meta,noscript,template,object,embed,svg *,input[type=hidden]';
const VOID = /^(area|base|br|col|hr|img|input|source|track|wbr)$/;
const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/**
 * The body as HTML that holds only what the matcher reads: no script, style, field value or query. Each element
 * in `refs` carries its number in `data-heal-ref`.
 */
export function savedPage(_: Element[], refs: number[]): string {
  const marked = new Set(refs);
  const write = (node: Node, shown: boolean): string => {
    if (node instanceof Text) return escapeHtml(node.data.replace(/\s+/g, ' '));
    if (!(node instanceof Element) || node.matches(DROPPED)) return '';
    const { tag, attrs, classes } = markupOf(node);
    const rendered = isRendered(node) || node.matches('option,optgroup');
    const all = {
      ...Object.fromEntries(Object.entries(attrs).filter(([name]) => !PRIVATE_ATTRIBUTE.test(name))),
      ...(classes.length > 0 && { class: classes.join(' ') }),
      ...(shown && !rendered && { hidden: '' }),
      ...(marked.has(refOf(node)) && { 'data-heal-ref': String(refOf(node)) }),
    };
    const attributes = Object.entries(all).map(([name, value]) => ` ${name}="${escapeHtml(value)}"`);
    const inner = (parent: Node): string => Array.from(parent.childNodes, (child) => write(child, rendered)).join('');
    const shadow = node.shadowRoot ? `<template shadowrootmode="open">${inner(node.shadowRoot)}</template>` : '';
    const holdsInput = tag === 'textarea' || (node as HTMLElement).isContentEditable;
    return `<${tag}${attributes.join('')}>${VOID.test(tag) ? '' : `${shadow}${holdsInput ? '' : inner(node)}</${tag}>`}`;
  };
  return write(document.body, true);
}
