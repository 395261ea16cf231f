const OPENER = ';base64,';
const NOT_BASE64 = /[^\w+/=-]/;
/** So much of a reply may be image data. The rest counts as text, so that a model in a loop is still stopped. */
const MOST_IMAGE_DATA = 50_000_000;

/** Finds the base64 data of `data:` images in tokens. It becomes a file, so it does not count towards a text's length. */
export class ImageData {
  /** How many characters of the opener the text ends with. Once it has them all, data follows. */
  private matched = 0;
  private room = MOST_IMAGE_DATA;

  /** How many characters of the next token are such data. */
  countIn(token: string): number {
    let count = 0;
    for (let at = this.matched > 0 ? 0 : token.indexOf(';'); at >= 0 && at < token.length;) {
      if (this.matched === OPENER.length) {
        const end = token.slice(at).search(NOT_BASE64);
        const length = end < 0 ? token.length - at : end;
        count += length;
        at += length;
        if (end < 0) break;
      } else if (token[at] === OPENER[this.matched]) {
        this.matched += 1;
        at += 1;
        continue;
      }
      this.matched = 0;
      at = token.indexOf(';', at);
    }
    count = Math.min(count, this.room);
    this.room -= count;
    return count;
  }
}
