/**
 * Whether a whole text matches a pattern in which `*` stands for any run of characters. Each piece between stars is
 * taken at its first place, which is never worse than a later one, so nothing is tried twice.
 */
export function matchesWildcards(pattern: string, text: string): boolean {
  let star = pattern.indexOf('*');
  if (star < 0) return pattern === text;
  for (let i = 0; i < star; i++) if (pattern.charCodeAt(i) !== text.charCodeAt(i)) return false;
  let at = star;
  for (let next = pattern.indexOf('*', star + 1); next >= 0; next = pattern.indexOf('*', star + 1)) {
    const found = text.indexOf(pattern.slice(star + 1, next), at);
    if (found < 0) return false;
    at = found + next - star - 1;
    star = next;
  }
  const tail = pattern.slice(star + 1);
  return text.length - tail.length >= at && text.endsWith(tail);
}
