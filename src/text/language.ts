import { franc } from 'franc';
import { shortCode } from './language-codes.js';

export { parseLanguage } from './language-codes.js';

export function detectLanguage(
  document: { text: string; title: string; blocks: { kind: string; start: number; end: number }[] },
  _section?: string,
): string {
  return shortCode(franc(document.text.slice(0, 600) || document.title, { ignore: ['sco'] }));
}

export function languageOfParagraph(text: string, pageLang: string): string {
  return text.length < 60 ? pageLang : detectLanguage({ text, title: '', blocks: [] });
}
