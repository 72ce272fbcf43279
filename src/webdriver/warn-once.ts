const said = new Set<string>();

export function warnOnce(warning: string): void {
  if (said.size < said.add(warning).size) console.warn(`playwright-heal: ${warning}`);
}
