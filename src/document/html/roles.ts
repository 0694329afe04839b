import { hashOf } from '../../text/hash.js';
import { Attribute, type Attributes } from './attributes.js';
import { Flow, type Tag } from './tags.js';

/** What an element's markup says that it is. Where signs disagree, the later one here wins. */
export enum Role {
  None,
  /** A part of a manual, whose id names its subject and not its role. */
  Section,
  Article,
  /** Heads the site or, inside its content, the page. */
  Header,
  /** Says something about a text: a byline, a date, a caption. */
  Label,
  /** Goes with an article without being about it: an advertisement, a row of buttons, other stories. */
  Trimming,
  /** Stands on every page of a site: a menu, a sidebar, a footer. */
  Chrome,
  /** Chrome beyond doubt, however much it says. */
  Margin,
  /** Long and well written, yet not the page's own text: a comment thread, a cookie notice. */
  Aside,
  Main,
  Body,
  Hidden,
}

const words = (list: string): RegExp => new RegExp(`(?:^|-)(?:${list.replaceAll(' ', '|')})(?:-|$)`);
const whole = (list: string): RegExp => new RegExp(`^(?:${list.replaceAll(' ', '|')})$`);

const NAME_ROLES: [RegExp, Role][] = [
  [whole('sr-only visually-?hidden screen-reader-text headerlink'), Role.Hidden],
  // These describe an element's state, subject or surroundings: `has-sidebar`, `tag-social`.
  [/^(?:tag|category|author-\d+|is|js-has)-|(?:^|-)(?:has|with|no|without|not)-|embed|[:[]/, Role.None],
  [whole('(?:site-|page-|main-)?footer ft'), Role.Margin],
  // In a manual, this is a remark on the code.
  [/^(?!user-|post-|single-)[a-z]+-comment$/, Role.Label],
  [words('comments? comment(?:list|form|s?area|box) disqus replies respond cookies? consent gdpr'), Role.Aside],
  [
    words(
      'nav navbar navigation nav(?:header|footer|bar|box|links) (?:top|sub|main|doc|site|left|side)(?:nav|menu|bar) ' +
        '(?:right|left)(?:bar|menu) menus? menubar \\w*sidebar\\w* footer foot masthead breadcrumbs? crumbs ' +
        'pagination pager toolbar copyright modal popup skip site-header dropdown',
    ),
    Role.Chrome,
  ],
  [
    words(
      'share sharing sharedaddy social related\\w* recommend\\w* newsletter subscribe subscription signup promo ' +
        'ads? advert\\w* sponsor\\w* banner popular trending read-?more more-stories cta login ' +
        'editsection noprint nocontent',
    ),
    Role.Trimming,
  ],
  [
    words(
      'byline author bio meta metadata dateline timestamp date caption credits? tags gallery slideshow carousel rating',
    ),
    Role.Label,
  ],
  [/^(?:article|entry|post|story)-?(?:body|content|text)$/, Role.Article],
  [whole('(?:page-|top-|main-)?header head top hd'), Role.Header],
  [whole('section (?:ref)?sect\\d refentry chapter appendix'), Role.Section],
];

const ARIA_ROLES = new Map<string, Role>([
  ['main', Role.Main],
  ['article', Role.Article],
  ['dialog', Role.Aside],
  ['alertdialog', Role.Aside],
  ...['navigation', 'banner', 'contentinfo', 'complementary', 'search', 'menu', 'menubar', 'toolbar', 'tablist'].map(
    (name): [string, Role] => [name, Role.Chrome],
  ),
]);

const HIDING_STYLE = /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden|font-size\s*:\s*0(?:px)?\s*(?:;|$))/i;
const LONGEST_NAMES = 400;
const MOST_REMEMBERED = 20_000;
/** By the hash of the names. */
const remembered = new Map<number, Role>();

function roleOfName(name: string): Role {
  const spelled = name
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .replace(/[-_]+/g, '-')
    .toLowerCase();
  return NAME_ROLES.find(([pattern]) => pattern.test(spelled))?.[1] ?? Role.None;
}

function roleOfNames(names: string): Role {
  const hash = hashOf(names) | 0;
  let role = remembered.get(hash);
  if (role !== undefined) return role;
  const list = names.slice(0, LONGEST_NAMES).split(/\s+/);
  // Pages combine a few names in many ways, so each name is remembered too.
  role = list.length === 1 ? roleOfName(list[0]) : Math.max(...list.map(roleOfNames));
  // `hidden md:block` is seen on all but small screens.
  if (/(?:^|\s)(?:hidden|hide|d-none)(?:\s|$)/.test(names) && !/:|\bd-\w\w-/.test(names)) role = Role.Hidden;
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(hash, role);
  return role;
}

function roleOfTag({ name }: Tag): Role {
  switch (name) {
    case 'main':
      return Role.Main;
    case 'article':
      return Role.Article;
    case 'header':
      return Role.Header;
    case 'nav':
    case 'footer':
      return Role.Margin;
    case 'aside':
    case 'search':
      return Role.Chrome;
    case 'dialog':
      return Role.Aside;
    case 'figcaption':
      return Role.Label;
    case 'form':
    case 'label':
      return Role.Trimming;
    case 'noscript':
      return Role.Hidden;
    default:
      return Role.None;
  }
}

const RARE_SIGNS = Attribute.hidden | Attribute.style | Attribute.role | Attribute.itemprop | Attribute['aria-hidden'];

function declaredRole(attributes: Attributes): Role {
  if (attributes.has(Attribute.hidden) && attributes.keyword(Attribute.hidden) !== 'until-found') return Role.Hidden;
  if (HIDING_STYLE.test(attributes.raw(Attribute.style))) return Role.Hidden;
  if (attributes.raw(Attribute.itemprop) === 'articleBody') return Role.Body;
  if (attributes.raw(Attribute['aria-hidden']) === 'true') return Role.Trimming;
  return ARIA_ROLES.get(attributes.raw(Attribute.role)) ?? Role.None;
}

/** An element's role by its tag, class and attributes. */
export function roleOf(tag: Tag, attributes: Attributes): Role {
  let role = roleOfTag(tag);
  if (attributes.has(RARE_SIGNS)) role = Math.max(role, declaredRole(attributes));
  if (attributes.has(Attribute.class))
    role = Math.max(
      role,
      remembered.get(attributes.hash(Attribute.class)) ?? roleOfNames(attributes.raw(Attribute.class)),
    );
  return role;
}

/** The role that an id suggests. Only containers are asked: on a heading or a term, an id names the subject. */
export function roleOfId({ name, flow }: Tag, attributes: Attributes): Role {
  if (flow !== Flow.Block || !attributes.has(Attribute.id)) return Role.None;
  const isContainer =
    name === 'div' || name === 'section' || name === 'td' || name === 'table' || name === 'ul' || name === 'ol';
  const id = isContainer ? attributes.raw(Attribute.id) : '';
  return id === '' || id.length > 32 || id.includes('(') || id.includes('.') ? Role.None : roleOfNames(id);
}
