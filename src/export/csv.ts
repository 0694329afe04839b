import { type Format, printable } from './format.js';

/** UTF-16 units. Excel spills a longer cell into the rows below it. */
const LONGEST_CELL = 32_767;
const CUT_MARK = ' […]';
const SEPARATORS = { comma: ',', semicolon: ';', tab: '\t' };
const FIELDS = [
  ...(['url', 'title', 'lang', 'relevant', 'score', 'concepts', 'depth', 'foundOn', 'fetchedAt'] as const),
  ...(['duplicateOf', 'cut', 'rendered', 'gone', 'textLength', 'text'] as const),
];

export function csv(separatorName: keyof typeof SEPARATORS): Format {
  const separator = SEPARATORS[separatorName];
  let cutCells = 0;

  function cell(value: string | string[] | number | boolean | null | undefined): string {
    // Spreadsheets that split at semicolons write decimals with a comma.
    if (typeof value === 'number') return separator === ';' ? String(value).replace('.', ',') : String(value);
    if (!value || value === true) return String(value ?? '');
    let text = printable(Array.isArray(value) ? value.join(' | ') : value.slice(0, 2 * LONGEST_CELL + 1));
    if (/^(\t|\s*[=+\-@＝＋－＠])/.test(text)) text = `'${text}`;
    if (text.length > LONGEST_CELL) {
      text = text.slice(0, LONGEST_CELL - CUT_MARK.length).replace(/[\ud800-\udbff]$/, '') + CUT_MARK;
      cutCells++;
    }
    return `"${text.replaceAll('"', '""')}"`;
  }

  return {
    // Without the BOM, Excel reads UTF-8 in the system's code page.
    head: `\ufeff${FIELDS.join(separator)}\r\n`,
    page({ page }): string {
      const row = { ...page, textLength: page.text.length };
      return `${FIELDS.map((field) => cell(row[field])).join(separator)}\r\n`;
    },
    loss: () =>
      cutCells === 0
        ? undefined
        : `${cutCells} of the cells were cut at a spreadsheet's limit of 32,767 characters, and end in "${CUT_MARK.trim()}". JSONL holds every text whole.`,
  };
}
