// A form as a query string, for a link and for a reload.
const STORE = 'settings';

export const toQuery = (form: HTMLFormElement): URLSearchParams =>
  new URLSearchParams([...new FormData(form)] as [string, string][]);

/** A value that the form does not offer is passed over. */
export function fillIn(form: HTMLFormElement, query: URLSearchParams): void {
  for (const field of form.querySelectorAll<HTMLInputElement | HTMLSelectElement>('[name]')) {
    const value = query.get(field.name);
    if (field instanceof HTMLSelectElement) {
      for (const option of field.options) if (option.value === value) option.selected = true;
    } else if (field.type === 'checkbox') field.checked = value !== null;
    else if (field.type === 'radio') field.checked ||= field.value === value;
    else if (value !== null) field.value = value;
  }
}

/** Kept until the tab closes, if the browser has room. The page works as well without, but for a reload. */
export function keep(key: string, value: string): void {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // The value that was kept before stays.
  }
}

/** A browser that blocks storage throws on reading it too. */
export function kept(key: string): string | null {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/** The address loses the link that it came by, which would undo changes on a reload. */
export function save(query: URLSearchParams): void {
  keep(STORE, String(query));
  if (location.hash) history.replaceState(null, '', location.pathname);
}

export const saved = (): URLSearchParams => new URLSearchParams(location.hash.slice(1) || (kept(STORE) ?? ''));

/** The settings go after the `#`, which a browser sends to no server. */
export const linkTo = (query: URLSearchParams): string => new URL(`#${query}`, location.href).href;
