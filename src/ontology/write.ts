import { XMLBuilder } from 'fast-xml-parser';
import { fold, LIMITS } from './ontology.js';
import type { Concept, Topic } from './topic.js';
import { treeRows } from './tree.js';

type XmlNode = Record<string, unknown>;

function element(name: string, attributes: Record<string, string | undefined>, children: XmlNode[] = []): XmlNode {
  return { [name]: children, ':@': Object.fromEntries(Object.entries(attributes).filter(([, value]) => value)) };
}

/** Short ids that are easy to type, in place of IRIs. */
function shortIds(concepts: Concept[]): Map<string, string> {
  const counts = new Map<string, number>();
  return new Map(
    concepts.map(({ id, label }) => {
      const slug =
        fold(label)
          .match(/[\p{L}\p{N}\p{M}+#]+/gu)
          ?.join('-') ?? 'concept';
      const count = (counts.get(slug) ?? 0) + 1;
      counts.set(slug, count);
      return [id, count > 1 ? `${slug}.${count}` : slug];
    }),
  );
}

/** A topic in ontocrawl's XML. Read back, it steers a crawl as the topic does. */
export function topicXml({ name, concepts: list }: Topic, keepIds: boolean): string {
  const concepts = new Map(list.map((concept) => [concept.id, concept]));
  const ids = keepIds ? new Map(list.map(({ id }) => [id, id])) : shortIds(list);
  const roots: XmlNode[] = [];
  const links: XmlNode[] = [];
  const open: { id: string; inside: XmlNode[] }[] = [];

  for (const { id, depth, relation, repeat } of treeRows(concepts)) {
    const concept = concepts.get(id);
    if (repeat || !concept) continue;
    const parent = depth < LIMITS.nesting / 2 ? open[depth - 1] : undefined;
    // In our format a label is a term, so one that would mislead is made into a phrase that no page has.
    const [first = { text: `${concept.label} (${concepts.get(concept.parents[0]?.id)?.label ?? name})` }, ...rest] =
      concept.terms;
    const inside = [
      ...rest.map(({ text, lang }) => element('term', { lang }, [{ '#text': text }])),
      ...concept.not.map((text) => element('not', {}, [{ '#text': text }])),
    ];
    const lang = first.lang === 'en' ? undefined : first.lang;
    const nesting = parent && relation !== 'is-a' ? relation : undefined;
    (parent?.inside ?? roots).push(
      element('concept', { id: ids.get(id), label: first.text, lang, relation: nesting }, inside),
    );
    open[depth] = { id, inside };
    for (const link of concept.parents) {
      if (link.id !== parent?.id || link.relation !== relation) {
        links.push(element('link', { parent: ids.get(link.id), child: ids.get(id), relation: link.relation }));
      }
    }
  }

  const target = list.flatMap(({ id, role }) => (role === 'topic' ? (ids.get(id) ?? []) : [])).join(', ');
  const builder = new XMLBuilder({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    format: true,
    suppressEmptyNode: true,
    maxNestedTags: LIMITS.nesting,
  });
  const body = builder.build([element('ontology', { name, target }, [...roots, ...links])]);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${body.trim()}\n`;
}
