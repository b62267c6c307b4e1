// Makes the children of an element match a list of trees, and touches only what differs from the last list.
//
// Text only ever becomes a text node or the value of an attribute, so nothing is read as markup.

/** As `Tag` in web/src/browser/drawing.rs writes it. */
type Tree = string | Tag;
type Tag = [name: string, attributes: Attributes, children: Tree[]];
type Attributes = Partial<Record<string, string>>;

type Key = string | number;

/** A node, and what it was last drawn from. */
interface Drawn {
  tree: Tree;
  node: ChildNode;
  children: Drawn[];
}

const SVG = "http://www.w3.org/2000/svg";
const drawnIn = new WeakMap<Element, Map<Key, Drawn>>();

/** A tag with a `data-row` keeps its element for as long as that row is drawn, and so the focus. Rows must be in order. */
export function draw(parent: Element, json: string): void {
  const tags = new Map((JSON.parse(json) as Tag[]).map((tag, index) => [tag[1]["data-row"] ?? index, tag]));
  const drawn = rekeyed(drawnIn.get(parent) ?? new Map<Key, Drawn>(), [...tags.keys()]);
  drawnIn.set(parent, drawn);
  for (const [key, { node }] of drawn) {
    if (!tags.has(key) && drawn.delete(key)) node.remove();
  }
  let next = parent.firstChild;
  for (const [key, tag] of tags) {
    const old = drawn.get(key);
    const now = old ? redraw(old, tag, parent) : create(tag, parent);
    if (old) next = now.node.nextSibling;
    else parent.insertBefore(now.node, next);
    // The map keeps the order of the elements.
    drawn.delete(key);
    drawn.set(key, now);
  }
}

/** After a jump that keeps no row, the old elements stand for the new rows: changing them costs less than making them. */
function rekeyed(drawn: Map<Key, Drawn>, keys: Key[]): Map<Key, Drawn> {
  if (keys.some((key) => drawn.has(key))) return drawn;
  return new Map([...drawn].map(([key, row], index) => [keys[index] ?? key, row]));
}

function create(tree: Tree, parent: Element): Drawn {
  if (typeof tree === "string") return { tree, node: document.createTextNode(tree), children: [] };
  const [name] = tree;
  const node = name === "svg" || parent instanceof SVGElement ? document.createElementNS(SVG, name) : document.createElement(name);
  return update({ tree: [name, {}, []], node, children: [] }, {}, tree);
}

function redraw(drawn: Drawn, tree: Tree, parent: Element): Drawn {
  const old = drawn.tree;
  if (typeof tree === "string" && typeof old === "string") {
    if (tree !== old) drawn.node.nodeValue = drawn.tree = tree;
    return drawn;
  }
  if (typeof tree !== "string" && typeof old !== "string" && tree[0] === old[0]) return update(drawn, old[1], tree);
  const fresh = create(tree, parent);
  drawn.node.replaceWith(fresh.node);
  return fresh;
}

function update(drawn: Drawn, oldAttributes: Attributes, tag: Tag): Drawn {
  const [, attributes, trees] = tag;
  const element = drawn.node as HTMLElement | SVGElement;
  for (const name in oldAttributes) {
    if (!(name in attributes)) element.removeAttribute(name);
  }
  for (const name in attributes) {
    const value = attributes[name] ?? "";
    if (value === oldAttributes[name]) continue;
    // The content security policy refuses the attribute, and allows the property.
    if (name === "style") element.style.cssText = value;
    else element.setAttribute(name, value);
  }
  const { children } = drawn;
  while (children.length > trees.length) children.pop()?.node.remove();
  trees.forEach((tree, index) => {
    const old = children[index];
    const child = (children[index] = old ? redraw(old, tree, element) : create(tree, element));
    if (!old) element.append(child.node);
  });
  drawn.tree = tag;
  return drawn;
}
