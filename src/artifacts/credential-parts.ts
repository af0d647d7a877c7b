/** Of a list such as a Cookie header, a shorter value is a setting like `theme=dark`. */
const SHORTEST_LISTED = 8;

/** The parts of a secret that give it away by themselves, as a page or a server may show them. */
export function credentialParts(name: string, value: string): string[] {
  const isHeader = /authorization|cookie/i.test(name);
  const [, scheme = '', token = ''] = /^\s*([a-z][\w-]*)\s+(\S+)\s*$/i.exec(value) ?? [];
  const decoded = /^basic$/i.test(scheme) ? Buffer.from(token, 'base64').toString() : '';
  const listed = isHeader ? [...value.matchAll(/(?:^|[\s;,])[\w.-]+=(?:"([^"]*)"|([^\s;,]+))/g)] : [];
  return [
    isHeader || /^(bearer|basic|token)$/i.test(scheme) ? token : '',
    /:(.*)/s.exec(decoded)?.[1] ?? '',
    /^[a-z][\w+.-]*:\/\/[^/:@]*:([^/@]+)@/i.exec(value)?.[1] ?? '',
    ...listed.map(([, quoted, bare]) => quoted ?? bare!).filter((part) => part.length >= SHORTEST_LISTED),
  ].filter(Boolean);
}
