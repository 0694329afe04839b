import { Tokenizer } from 'htmlparser2';

export interface XmlElement {
  /** In lower case, without its prefix. */
  name: string;
  attributes: Map<string, string>;
  parent: XmlElement | undefined;
  /** Its own text and, if it is one of the `leaves`, that of the elements in it, which are not reported. */
  text: string;
}

const DEEPEST = 256;

/**
 * Reports each element as it ends, forgiving what a strict parser would not. Returns the root's name.
 * Memory and time stay in proportion to the file: no tree is kept, and no entity of its own is expanded.
 */
export function walkXml(xml: string, leaves: Set<string>, onElement: (element: XmlElement) => void): string {
  const open: XmlElement[] = [];
  let root = '';
  let attribute = '';
  let value = '';
  let gathering: XmlElement | undefined;
  const nameAt = (start: number, end: number): string => {
    const name = xml.slice(start, end).toLowerCase();
    return name.slice(name.indexOf(':') + 1);
  };
  const addText = (text: string): void => {
    const element = gathering ?? open.at(-1);
    if (element) element.text += text;
  };
  const closeFrom = (depth: number): void => {
    for (const element of open.splice(depth).reverse()) {
      if (element === gathering) gathering = undefined;
      else if (gathering) addText(' ');
      if (!gathering) onElement(element);
    }
  };
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    { xmlMode: true },
    {
      onopentagname(start, end) {
        closeFrom(DEEPEST);
        const element = { name: nameAt(start, end), attributes: new Map(), parent: open.at(-1), text: '' };
        root ||= element.name;
        if (leaves.has(element.name)) gathering ??= element;
        open.push(element);
      },
      onattribname(start, end) {
        attribute = nameAt(start, end);
        value = '';
      },
      onattribdata(start, end) {
        value += xml.slice(start, end);
      },
      onattribentity(code) {
        value += String.fromCodePoint(code);
      },
      onattribend: () => open.at(-1)?.attributes.set(attribute, value),
      onselfclosingtag: () => closeFrom(open.length - 1),
      onclosetag(start, end) {
        const name = nameAt(start, end);
        const depth = open.findLastIndex((element) => element.name === name);
        if (depth >= 0) closeFrom(depth);
      },
      ontext: (start, end) => addText(xml.slice(start, end)),
      ontextentity: (code) => addText(String.fromCodePoint(code)),
      oncdata: (start, end, offset) => addText(xml.slice(start, end - offset)),
      onopentagend: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(xml);
  tokenizer.end();
  return root;
}
