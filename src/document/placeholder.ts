const NOT_FOUND =
  /\b(?:404|410)\b|not (?:be )?found|(?:no longer|does ?n.t|does not) (?:exist|available)|(?:can.?t|cannot|could ?n.t|could not) find|has been (?:removed|deleted)|не найден|не существует|(?:страница|статья|материал) удал[её]н|不存在|未找到|找不到|已被?删除/i;
const PARKED =
  /domain\b.{0,60}\b(?:for sale|parked|expired)|(?:buy|purchase) this domain|parked (?:free|domain|by|at)|domain parking|(?:account|site) (?:has been|is) suspended|домен.{0,60}(?:прода[её]тся|продаж|припаркован|ист[её]к)|купить (?:этот )?домен|срок регистрации домена|(?:сайт|аккаунт) заблокирован|域名.{0,30}(?:出售|转让|过期|到期|停放)/i;

/** Characters of text beyond which a page is an article, whatever it mentions. */
const LONGEST_ERROR = 1000;
const LONGEST_PARKED = 4000;

/** Whether a page that answers 200 only stands in for one that is gone: it is empty, an error page or a parking page. */
export function isPlaceholder(title: string, text: string): boolean {
  const opening = `${title}\n${text.slice(0, 400)}`;
  if (text.length <= LONGEST_ERROR && NOT_FOUND.test(opening)) return true;
  return text === '' || (text.length <= LONGEST_PARKED && PARKED.test(opening));
}
