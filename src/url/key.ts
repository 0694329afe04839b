const TRACKING =
  /^(utm_\w+|gclid|gclsrc|gbraid|wbraid|gad_source|dclid|fbclid|msclkid|twclid|ttclid|igshid|srsltid|yclid|ysclid|ymclid|_openstat|bd_vid|mc_cid|mc_eid|mkt_tok|_ga|_gl|_hsenc|_hsmi)=/i;
/** `spm` is tracking only in the dotted form that Chinese portals give it. */
const SESSION = /^((phpsessid|jsessionid|aspsessionid[a-z]*|oscsid|zenid|cftoken)=|spm=[\w-]+\.[\w-]+\.)/i;
/** Sites also number their stories and conference sessions by these names, so the value must look like a token. */
const LIKELY_SESSION = /^(sid=[\da-f]{32}|(sess|session)_?id=(?=.*\d)(?=.*[a-z])[\w-]{16,})$/i;

/** Characters that mean the same to a server whether escaped or not. */
const INERT = /[\w.~!'()*[\]|^-]/;

function normalEscapes(text: string): string {
  // After a stray "%", decoding could spell a new escape.
  if (!text.includes('%') || /%(?![\da-f]{2})/i.test(text)) return text;
  // Upper-case escapes of bytes above ASCII, the bulk of Russian and Chinese URLs, need no work.
  return text.replace(/%(?![89A-F][\dA-F])../g, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return INERT.test(character) ? character : escaped.toUpperCase();
  });
}

const nameOf = (parameter: string): string => parameter.split('=', 1)[0];

function normalQuery(query: string, ignored: readonly string[] | undefined): string {
  const parameters = query
    .split('&')
    .map(normalEscapes)
    .filter((one) => one && !TRACKING.test(one) && !SESSION.test(one) && !LIKELY_SESSION.test(one))
    .filter((one) => !ignored?.includes(nameOf(one)));
  // Order matters among values of one name, and in a query that is not all pairs, such as "?/topic/5/&page=2".
  if (parameters.length > 1 && parameters.every((one) => one.includes('='))) {
    parameters.sort((a, b) => {
      const [first, second] = [nameOf(a), nameOf(b)];
      return first < second ? -1 : Number(first > second);
    });
  }
  return parameters.length > 0 ? `?${parameters.join('&')}` : '';
}

/**
 * What spellings of one resolved URL have in common. It only finds duplicates: a URL is requested as it was written.
 * `ignored` names further parameters that make no difference to the page.
 */
export function urlKey(url: string, ignored?: readonly string[]): string {
  if (!url.includes('?') && !url.includes('%') && !url.includes(';')) return url;
  const [, path, query, route] = /^([^?#]*)\??([^#]*)(.*)$/s.exec(url) ?? [];
  const page = normalEscapes(path.replace(/;(jsessionid|phpsessid)=[^/;]*/gi, ''));
  return page + (query && normalQuery(query, ignored)) + normalEscapes(route);
}
