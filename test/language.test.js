import test from 'ava';
import fc from 'fast-check';
import { detectLanguage, languageOfParagraph, parseLanguage } from '../dist/text/language.js';
import { readPage } from './support/documents.js';

const SENTENCES = {
  en: [
    'The river rose through the night.',
    'Owls hunt small mammals after dark.',
    'Click OK to save changes.',
    'Java programming language tutorial.',
    'A compiler translates source code into machine instructions.',
  ],
  ru: [
    'Река поднималась всю ночь.',
    'Кошка спит на диване.',
    'Программирование на Java для начинающих.',
    'Компилятор переводит код в инструкции процессора.',
    'Объект создается при запуске.',
    'История города и его жителей.',
    'Статья о птицах.',
  ],
  uk: [
    'Річка піднімалася всю ніч.',
    'Це дуже гарна книга про життя.',
    'Мова програмування Java для початківців.',
    'Програма працює швидко.',
  ],
  bg: [
    'Реката се покачваше през цялата нощ.',
    'Котката спи на дивана.',
    'Това е книга за историята на града.',
    'Езикът за програмиране Java е много популярен.',
    'Компилаторът превежда кода в инструкции.',
    'Програмите се изпълняват от виртуална машина.',
  ],
  be: ['Рака падымалася ўсю ноч, і раніцай горад быў пад вадой.'],
  sr: ['Река је расла целе ноћи, а ујутру је град био под водом.'],
  kk: ['Өзен түні бойы көтеріліп, таңертең қала су астында қалды.'],
  de: [
    'Der Fluss stieg die ganze Nacht.',
    'Java ist eine objektorientierte Programmiersprache.',
    'Was man in Berlin an einem Tag sehen kann.',
  ],
  fr: ['La rivière a monté pendant toute la nuit.', 'Java est un langage de programmation.'],
  es: ['El río creció durante toda la noche y la ciudad quedó bajo el agua.'],
  it: ['Il fiume è salito per tutta la notte e la città è rimasta senza luce.'],
  pt: ['O rio subiu durante toda a noite e a cidade ficou sem luz.'],
  nl: ['Het water is in de nacht gestegen en de stad staat blank.'],
  pl: ['Rzeka wzbierała przez całą noc, a rano miasto było pod wodą.'],
  fi: ['Joki nousi koko yön, ja aamulla kaupunki oli veden alla.'],
  id: ['Sungai itu meluap sepanjang malam dan kota terendam air pada pagi hari.'],
  zh: ['河水整夜上涨。', 'Java 是一种面向对象的编程语言，运行在 JVM 上。'],
  ja: ['川の水位は一晩中上がり続けた。'],
  ko: ['강물이 밤새 불어났다.'],
  el: ['Το ποτάμι φούσκωνε όλη τη νύχτα.'],
};

const languageOfPage = (markup, section) => detectLanguage(readPage(markup), section);

for (const [language, sentences] of Object.entries(SENTENCES)) {
  test(`${language} is known by one sentence, and by many`, (t) => {
    const pages = [...sentences, sentences.join(' ').repeat(40)];
    t.deepEqual(
      pages
        .filter((text) => languageOfPage(`<p>${text}`) !== language)
        .map((text) => [text.slice(0, 60), languageOfPage(`<p>${text}`)]),
      [],
    );
  });
}

test('prose decides, not menus, code or the lang attribute', (t) => {
  const menu = '<li><a href=/a>Главная страница</a><li><a href=/b>Новости</a><li><a href=/c>Контакты</a>';
  t.is(languageOfPage(`<html lang=ru><h1>Справка</h1><p>${SENTENCES.en.join(' ')}<ul>${menu}</ul>`), 'en');
  t.is(
    languageOfPage(`<html lang=en><p>${SENTENCES.ru[0]}<pre>${'for (the of this) return it;\n'.repeat(50)}</pre>`),
    'ru',
  );
});

test('a page without prose takes the language of its title, or none', (t) => {
  t.is(languageOfPage('<title>Новые фотографии</title><p>2019 — 2020'), 'ru');
  t.is(languageOfPage('<p>12 + 30 = 42'), 'und');
  t.is(languageOfPage('<ul><li>ArrayList<li>HashMap</ul>'), 'und');
});

test("a page's own evidence outweighs its section", (t) => {
  t.is(languageOfPage(`<p>${SENTENCES.bg.join(' ').repeat(9)}`, 'example.test/news'), 'bg');
  for (const language of ['ru', 'uk', 'en'])
    t.is(languageOfPage(`<p>${SENTENCES[language][0]}`, 'example.test/news'), language);
});

test('a paragraph is foreign only on good evidence', (t) => {
  t.is(languageOfParagraph(SENTENCES.en[0], 'ru'), 'en');
  t.is(languageOfParagraph(SENTENCES.uk[0], 'ru'), 'uk');
  t.is(languageOfParagraph('Java SE', 'ru'), 'ru');
  t.is(languageOfParagraph('Вызовите метод getName класса Class.', 'ru'), 'ru');
  t.is(languageOfParagraph('Sungai itu meluap sepanjang malam.', 'id'), 'id');
});

test('any text gets a code that a user can ask for', (t) => {
  const hasCode = (text) => {
    const code = languageOfParagraph(text, 'en');
    return parseLanguage(code) === code;
  };
  const text = fc.oneof(fc.string({ unit: 'grapheme', size: 'medium' }), fc.lorem({ maxCount: 30 }));
  t.notThrows(() => fc.assert(fc.property(text, hasCode), { seed: 2, numRuns: 200 }));
});

test('a language may be typed in many ways', (t) => {
  for (const typed of ['RU', ' rus ', 'ru-RU', 'ru_RU.UTF-8', 'Russian', 'русский']) t.is(parseLanguage(typed), 'ru');
  for (const typed of ['zh-CN', 'zh-Hant', 'cmn', 'chi', 'chinese', '中文']) t.is(parseLanguage(typed), 'zh');
  t.throws(() => parseLanguage('ua'), { code: 'bad-input', message: /"uk"/ });
  t.throws(() => parseLanguage('cn'), { code: 'bad-input', message: /"zh"/ });
  for (const typed of ['', 'xx', 'rusian']) t.throws(() => parseLanguage(typed), { code: 'bad-input' });
});
