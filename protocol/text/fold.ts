const PLAIN_ASCII = /^[ -~]*$/;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** In other scripts a mark makes a different letter, so it stays. */
const ACCENT = /(?<=[\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu;
/** Footnote marks and circled numbers stand beside a word, and are no part of it. */
const VARIANT = /(?![\p{ASCII}\p{No}])\p{Changes_When_NFKC_Casefolded}/gu;

/** Turns "＄ＷＩＦ" and "$𝐖𝐈𝐅" into "$WIF". One code point becomes one, so places in the text do not move. */
export function inPlainLetters(text: string): string {
  return text.replace(VARIANT, (variant) => {
    const plain = variant.normalize("NFKC");
    return /^[\w$#@]$/.test(plain) ? plain : variant;
  });
}

export const withoutInvisibles = (text: string): string => text.replace(INVISIBLE, "");

/** The text as it would be typed on a plain keyboard: no wide or styled letters, and nothing invisible. */
export const tidy = (text: string): string => withoutInvisibles(text).normalize("NFKC").trim();

/** Letter case, width, accents and invisible characters make no difference to a search. */
export const fold = (text: string): string =>
  (PLAIN_ASCII.test(text) ? text : tidy(text).normalize("NFD").replace(ACCENT, "").normalize()).toLowerCase().trim();

/** A ticker is the same with or without its "$". */
export const foldTicker = (text: string): string => fold(text).replace(/^\$/, "");
