import { targetOf } from './site.js';

/** Endings that are also top-level domains or common in names (`.com`, `.ai`, `.sh`, `.ts`) are left out. */
const UNREADABLE = new Set(
  [
    '7z arj bz2 cab gz lzh rar tar tbz2 tgz xz zip zst',
    'avif bmp eps gif heic ico jfif jpeg jpg png psd svg svgz tif tiff webp wmf',
    'aac aiff flac m3u m3u8 m4a mid midi mp3 oga ogg opus wav wma',
    '3gp avi flv m4v mkv mov mp4 mpeg mpg ogv rmvb swf vob webm wmv',
    'css js mjs wasm eot otf ttf woff woff2',
    'apk bin deb dll dmg exe img iso jar msi rpm torrent whl',
    'chm djv djvu doc dwg epub mobi odp ods odt pps ppsx ppt pptx rtf xls xlsx',
  ].flatMap((kind) => kind.split(' ')),
);

/** Pages about a thing, whose name may end like a file's: /wiki/Node.js, /tags/vue.js, /File:Map.png. */
const ARTICLE = /\/(wiki|item|title|tags?|tagged|topics?|packages?|category)\/[^/]+$|\/wiki\/[A-Z%].*|(:|%3[Aa])[^/]*$/;
/** Scripts' files are named in lower case, and the libraries that pages are about are not. */
const LIBRARY = /\/[A-Z%][^/]*\.js$/;

/** Whether a URL's ending shows a file that no reader takes. In doubt it does not: the reply's type then decides. */
export function isUnreadableFile(url: string, readable: ReadonlySet<string>): boolean {
  const target = targetOf(url);
  const query = target.indexOf('?');
  const path = query < 0 ? target : target.slice(0, query);
  const dot = path.indexOf('.', path.length - 8) < 0 ? -1 : path.lastIndexOf('.');
  if (dot < 0) return false;
  const extension = path.slice(dot + 1).toLowerCase();
  return UNREADABLE.has(extension) && !readable.has(extension) && !ARTICLE.test(path) && !LIBRARY.test(path);
}
