import type { Status } from './status.js';

/** Why a crawl stopped, and the flags with which `resume` would get further. */
export function endOf({ stopped, tried, relevant, skipped }: Status): [why: string, resumeWith?: string] {
  switch (stopped) {
    case 'finished':
      if (skipped['max-sites']) return ['no link is left within --max-sites'];
      return [`no link is left${skipped['too-deep'] ? ' within the depth limit' : ''}`];
    case 'pruned':
      return ['only hopeless links are left', ' --exhaustive'];
    case 'dried-up':
      return ['the topic has dried up', ' --exhaustive'];
    case 'max-pages':
      return ['the page budget is spent', ` --max-pages ${tried * 2}`];
    case 'max-relevant':
      return ['it has the on-topic pages that were asked for', ` --max-relevant ${relevant * 2}`];
    case 'max-time':
      return ['the time is up', ''];
    case 'hosts-paused':
      return ['the hosts that are left ask for a long wait', ''];
    case 'interrupted':
      return ['it was interrupted', ''];
    default:
      return ['it was killed; every stored page is safe', ''];
  }
}

/** Why a URL was skipped, by the name of the rule. */
export const RULES: Record<string, string | undefined> = {
  'out-of-scope': 'it is outside --scope',
  excluded: '--include or --exclude rules it out',
  tld: '--tld rules it out',
  'file-type': 'it names a kind of file that cannot be read',
  robots: "the site's robots.txt forbids it",
  'robots-unavailable': "the site's robots.txt kept failing; resume asks for it again",
  'no-sitemap': 'no sitemap could be read there',
  'private-address': 'its address is private and it is no seed; --allow-private lets it in',
  'max-sites': '--max-sites was reached',
  trap: 'it leads into a trap: pages like it brought nothing new',
};

/** What a comparison judges pages by. */
export const JUDGES = { ontology: "the ontology's terms", language: 'their language', labels: 'your labels' };

/** Whether a URL was skipped because its host was given up, which may pass. */
export function isHostTrouble(reason: string): boolean {
  return /^host-|^robots-unavailable/.test(reason);
}
