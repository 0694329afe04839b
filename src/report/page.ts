import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { ReportData } from './data.js';
import { escaped } from './draw/shape.js';
import { embeddable } from './gather.js';

const STYLES = ['theme', 'cards', 'drawings', 'tables', 'live', 'media'].map(
  (name) => new URL(`../../src/report/styles/${name}.css`, import.meta.url),
);
const IMPORT = /^import .* from '(.+)';$/gm;

/**
 * A compiled module after all that it imports, as one script. The modules then share a scope, so their top-level names
 * must differ, and they may import only by plain names from our own files.
 */
function scriptOf(file: URL, seen = new Set<string>()): string {
  if (seen.has(file.href)) return '';
  seen.add(file.href);
  const code = readFileSync(file, 'utf8');
  const imported = [...code.matchAll(IMPORT)].map(([, path]) => scriptOf(new URL(path, file), seen));
  return imported.join('') + code.replace(IMPORT, '').replace(/^export /gm, '');
}

/** A browser hashes an element's text after it has made the line ends alike. */
function inline(source: string): { text: string; hash: string } {
  const text = source.replaceAll('\r\n', '\n');
  return { text, hash: `'sha256-${createHash('sha256').update(text).digest('base64')}'` };
}

/** The whole page. It may run only its own script and style, and only the live view may connect, to its own server. */
export function htmlOf(data: ReportData): string {
  const script = inline(scriptOf(new URL('client/main.js', import.meta.url)));
  const style = inline(STYLES.map((file) => readFileSync(file, 'utf8')).join(''));
  const policy = [
    "default-src 'none'",
    `script-src ${script.hash}`,
    `style-src ${style.hash}`,
    'img-src data:',
    ...(data.frontier ? ["connect-src 'self'"] : []),
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="same-origin">
<meta http-equiv="x-dns-prefetch-control" content="off">
<title>${escaped(data.title)} · ontocrawl</title>
<link rel="icon" href="data:,">
<style>${style.text}</style>
</head>
<body>
<noscript>This report draws itself with JavaScript, which is turned off.</noscript>
<script type="application/json" id="data">${embeddable(data)}</script>
<script type="module">${script.text}</script>
</body>
</html>
`;
}
