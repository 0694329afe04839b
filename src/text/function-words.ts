/** The commonest short words of some languages. A word counts for every language that lists it. */
const LISTS = {
  en: 'the of and to is that for with this are by from be it or which you can if not as on an was has have will when its in a at into',
  de: 'der die das und ist nicht mit von den dem ein eine für auf sie sich auch werden wird zu im oder wir ich in an was',
  fr: 'le la les des du de et est une un dans pour que qui sur pas avec sont au ce il nous vous en on',
  es: 'el a la los las de del que y en es una un por con para se su como más al lo son',
  it: 'a il la le di che è per una un con del della non sono gli dei nel si più questo e in',
  pt: 'a o os as de do da dos que em um uma para com não é por no na se são mais e',
  nl: 'de het een van en is dat op te voor met zijn niet aan ook wordt deze je in of',
  hu: 'a az és hogy nem egy is van meg vagy',
  id: 'yang dan di untuk dengan ini dari dalam tidak akan pada adalah bisa',
  pl: 'a i w z na się nie jest do że to jak dla od przez są oraz lub',
  cs: 'a je se na v že pro jsou nebo jako který také při to do by',
  sv: 'och att det är som en på för med av till den inte har ett om',
  da: 'og at det er som en på for med af til den ikke har et om',
  no: 'og å det er som en på for med av til den ikke har et om',
  ru: 'что это как его она они все для из был была было при по также если когда уже или и в с к на не от о я он очень',
  uk: 'що це як та для з із був була було при по також або у й в на не до вона вони дуже про',
  bg: 'е са се ще това този тази който която които като за от на не и в с във със да че по или има няма беше много си ли',
};

export const LISTED = Object.keys(LISTS);
export const LONGEST_WORD = 7;

/** Extends the hash of a word by one letter. Capitals hash as small letters in the Latin and Russian alphabets. */
export function hashLetter(hash: number, code: number): number {
  const small = code >= 0x410 && code <= 0x42f ? code + 0x20 : code < 0x100 ? code | 0x20 : code;
  return (Math.imul(hash, 1103) + small) & 0x3fffffff;
}

const SLOTS = 1 << 11;
/** Pairs of a word's hash and the languages that list it. A `Map` would take half the time of finding a language. */
const table = new Int32Array(2 * SLOTS);

function slotOf(hash: number): number {
  let slot = Math.imul(hash, 0x9e3779b1) >>> 21;
  while (table[2 * slot] !== hash && table[2 * slot] !== 0) slot = (slot + 1) % SLOTS;
  return 2 * slot;
}

for (const [index, list] of Object.values(LISTS).entries()) {
  for (const word of list.split(' ')) {
    const hash = [...word].reduce((sum, letter) => hashLetter(sum, letter.charCodeAt(0)), 0);
    table[slotOf(hash)] = hash;
    table[slotOf(hash) + 1] |= 1 << index;
  }
}

/** The languages that list the word with this hash, as one bit each. */
export function languagesListing(hash: number): number {
  return table[slotOf(hash) + 1];
}
