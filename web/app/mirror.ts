// Real elements laid over what the canvas shows (src/ui/widgets/mirror.hpp). They are what a screen reader
// reads, what the keyboard and a finger operate, and what tests select. Text only ever becomes text.

export interface MirrorNode {
  key: number;
  tag: string;
  text: string;
  value: string;
  font: [size: number, lineHeight: number];
  attributes: Record<string, string>;
  options: string[];
  children: MirrorNode[];
  box: [x: number, y: number, width: number, height: number];
}

export interface UiEvent {
  key: number;
  action: "press" | "change" | "submit" | "key" | "zoom";
  text?: string;
  x?: number;
  y?: number;
  dx?: number;
  dy?: number;
  scale?: number;
}

interface RenderedNode {
  node: MirrorNode;
  style: string;
}

const renderedNodes = new WeakMap<Element, RenderedNode>();

/** The key of the widget that an element mirrors; 0 for any other. */
export function getWidgetKey(element: Element | null): number {
  return (element && renderedNodes.get(element)?.node.key) ?? 0;
}

export function findElementByKey(layer: HTMLElement, key: number): HTMLElement | undefined {
  return [...layer.querySelectorAll<HTMLElement>("*")].find((element) => getWidgetKey(element) === key);
}

function updateControl(element: HTMLElement, node: MirrorNode, before: MirrorNode | undefined): void {
  if (element instanceof HTMLSelectElement) {
    if (JSON.stringify(node.options) !== JSON.stringify(before?.options)) {
      element.replaceChildren(...node.options.map((label) => new Option(label)));
    }
    if (element.selectedIndex !== Number(node.value)) element.selectedIndex = Number(node.value);
  } else if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    // A half-typed date has no value yet, and must not be overwritten.
    const typing = element.type === "date" && element === document.activeElement;
    if (element.value !== node.value && !typing) element.value = node.value;
  } else if (node.children.length > 0 || before?.children.length) {
    if (before?.text) element.textContent = "";
    updateMirror(element, node.children, node.box);
    if (node.text) element.textContent = node.text;
  } else if (node.text !== before?.text) {
    element.textContent = node.text;
  }
}

function updateElement(element: HTMLElement, node: MirrorNode, [left = 0, top = 0]: number[]): void {
  const before = renderedNodes.get(element);
  const [x, y, width, height] = node.box;
  const [size, lineHeight] = node.font;
  const style =
    `left:${x - left}px;top:${y - top}px;width:${width}px;height:${height}px` +
    (size ? `;font-size:${size}px;line-height:${lineHeight}px` : "");
  if (style !== before?.style) element.style.cssText = style;
  for (const name in before?.node.attributes) if (!(name in node.attributes)) element.removeAttribute(name);
  for (const [name, value] of Object.entries(node.attributes)) {
    if (value !== before?.node.attributes[name]) element.setAttribute(name, value);
  }
  renderedNodes.set(element, { node, style });
  updateControl(element, node, before?.node);
}

/** Makes the parent's children match the nodes. An element that stays is never detached, so it keeps the focus. */
export function updateMirror(parent: HTMLElement, nodes: MirrorNode[], origin: number[] = []): void {
  const tags = new Map(nodes.map((node) => [node.key, node.tag]));
  const reusable = new Map<number, HTMLElement>();
  for (const child of [...parent.children] as HTMLElement[]) {
    if (tags.get(getWidgetKey(child)) === child.localName) reusable.set(getWidgetKey(child), child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  for (const node of nodes) {
    const element = reusable.get(node.key) ?? document.createElement(node.tag);
    updateElement(element, node, origin);
    if (element === next) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
  }
}
