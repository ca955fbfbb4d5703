/** Whether every word of the query is somewhere in the texts. */
export function matches(query: string, ...texts: (string | null)[]): boolean {
  const all = texts.join(" ").toLowerCase();
  return query.toLowerCase().split(/\s+/).every((word) => all.includes(word));
}
