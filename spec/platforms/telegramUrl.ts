const AUTHORITY = /^(?:https?:\/\/)?(?:[^/?#]*@)?([^/?#]*?)(?::(\d+))?(?:[/?#]|$)/i;
const HOST_NAME = /^(?:[\w.!$,~*'();&+=-]|%[\da-f]{2}|\P{ASCII})+$/iu;
const APP_LINK = /^(?:(?:tg|ton):(?:\/\/)?[\w-]+|tonsite:(?:\/\/)?[\w.-]+)(?:[/?#]|$)/i;

/** Whether a `text_link` may have this URL, by the rules of TDLib's `LinkManager::check_link` and `parse_url`. */
export function acceptsUrl(url: string): boolean {
  if (/^(?:tg|ton|tonsite):/i.test(url)) return APP_LINK.test(url);
  if (/^(?!https?:)[^:/?#@[\]]*:\/\//i.test(url)) return false;
  const [, host = '', port = '80'] = AUTHORITY.exec(url) ?? [];
  if (Number(port) < 1 || Number(port) > 65_535) return false;
  if (host.startsWith('[')) return URL.canParse(`http://${host}`);
  return HOST_NAME.test(host) && host.includes('.') && host !== '.';
}
