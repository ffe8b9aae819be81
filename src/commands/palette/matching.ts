import { fold } from "../../../protocol/text/fold";

const wordsIn = (text: string): string[] => fold(text).split(/[\s·$:,-]+/);

/** Every word typed must begin a word of the text. */
export function matcherFor(query: string): (text: string) => boolean {
  const typed = wordsIn(query);
  return (text) => {
    const words = wordsIn(text);
    return typed.every((start) => words.some((word) => word.startsWith(start)));
  };
}
