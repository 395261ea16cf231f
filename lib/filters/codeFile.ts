import type { CodeBlock } from '../model/document.js';
import type { ReplyFile } from '../model/index.js';

/** The languages whose name is not their extension. */
const EXTENSIONS: Readonly<Record<string, string>> = {
  bash: 'sh',
  'c#': 'cs',
  'c++': 'cpp',
  csharp: 'cs',
  golang: 'go',
  haskell: 'hs',
  javascript: 'js',
  kotlin: 'kt',
  latex: 'tex',
  markdown: 'md',
  perl: 'pl',
  powershell: 'ps1',
  python: 'py',
  ruby: 'rb',
  rust: 'rs',
  shell: 'sh',
  text: 'txt',
  typescript: 'ts',
};
const MAY_BE_EXTENSION = /^[a-z\d]{1,5}$/;

/** A code block as a text file, such as `code.py`. */
export function codeFile({ code, language }: CodeBlock): ReplyFile {
  const name = language.toLowerCase();
  const extension = Object.hasOwn(EXTENSIONS, name) ? EXTENSIONS[name] : MAY_BE_EXTENSION.test(name) ? name : 'txt';
  return { name: `code.${extension}`, mediaType: 'text/plain', data: new TextEncoder().encode(`${code}\n`), language };
}
