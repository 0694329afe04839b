/** As `\uXXXX`, which JSON and YAML both read. */
export function escapeUnit(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** JSON that cannot steer a terminal. Without `indent`, it is one line to every reader. */
export function safeJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(/[\x7f-\x9f\u2028\u2029]/g, escapeUnit);
}
