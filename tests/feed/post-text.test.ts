import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { postSchema, type QuotedPost } from "../../protocol/posts/post";
import { PostText } from "../../src/panes/feed/PostText";
import { textRuns } from "../../src/panes/feed/text-runs";
import { corpusFiles, corpusTest, corpusText } from "../support/corpus";
import { mapped, spanOf, xPost } from "../support/posts";

const html = (post: QuotedPost) => renderToStaticMarkup(createElement(PostText, { post }));
const links = (post: QuotedPost) => textRuns(post).filter(({ href }) => href !== undefined);

corpusTest("every whole recorded post maps and renders, with each link on its own characters", () => {
  const lines = corpusFiles("posts", "x-v2").flatMap((file) => corpusText("posts", "x-v2", file).split("\n"));
  let [cutOff, afterEmoji] = [0, 0];
  for (const line of lines.filter((line) => line.trim() !== "")) {
    let payload;
    try {
      payload = JSON.parse(line);
    } catch {
      cutOff++;
      continue;
    }
    const posts = mapped(payload).map((post) => postSchema.parse(post));
    expect(posts).toHaveLength([payload.data ?? []].flat().length);
    for (const post of posts.flatMap((post) => [post, post.quoted_tweet ?? []].flat())) {
      const { hashtags, symbols, user_mentions, urls, media } = post.entities;
      const entities = [
        ...hashtags.map(({ indices, text }) => ({ indices, written: `#${text}` })),
        ...symbols.map(({ indices, text }) => ({ indices, written: `$${text}` })),
        ...user_mentions.map(({ indices, screen_name }) => ({ indices, written: `@${screen_name}` })),
        ...[...urls, ...media].map(({ indices, url }) => ({ indices, written: url })),
      ];
      const characters = Array.from(post.text);
      for (const { indices, written } of entities) {
        expect(
          characters
            .slice(...indices)
            .join("")
            .toLowerCase(),
        ).toBe(written.toLowerCase());
        if (characters.slice(0, indices[0]).some((character) => character.length > 1)) afterEmoji++;
      }
      const [from, to] = post.display_text_range;
      const inView = entities.filter(({ indices: [start] }) => start >= from && start < to);
      const hidden = post.mediaDetails.length > 0 ? media.map(({ indices }) => indices[0]) : [];
      const starts = new Set(inView.map(({ indices }) => indices[0]).filter((start) => !hidden.includes(start)));
      expect(html(post).match(/<a /g) ?? []).toHaveLength(starts.size);
    }
  }
  expect(cutOff).toBe(1);
  expect(afterEmoji).toBeGreaterThan(0);
});

test("links land on their characters after any mix of emoji and escapes", () => {
  const piece = fc.constantFrom(
    ["&amp;", "&"],
    ["&lt;", "<"],
    ["&gt;", ">"],
    ["&amp;lt;", "&lt;"],
    ["🦦", "🦦"],
    ["👩‍👩‍👧", "👩‍👩‍👧"],
    ["é ", "é "],
  );
  const filler = fc.array(piece).map((pieces) => [0, 1].map((form) => pieces.map((pair) => pair[form]).join("")));
  fc.assert(
    fc.property(filler, filler, ([a, plainA], [b, plainB]) => {
      const text = `${a}#tag ${b}$SYM ${a}@ann ${b}https://t.co/x ${a}`;
      const entities = {
        hashtags: [{ ...spanOf(text, "#tag"), tag: "tag" }],
        cashtags: [{ ...spanOf(text, "$SYM"), tag: "SYM" }],
        mentions: [{ ...spanOf(text, "@ann"), username: "ann" }],
        urls: [
          {
            ...spanOf(text, "https://t.co/x"),
            url: "https://t.co/x",
            expanded_url: "https://example.com/a",
            display_url: "example.com/a",
          },
        ],
      };
      const post = mapped({ data: xPost("ann", text, { entities }) })[0]!;
      expect(links(post)).toEqual([
        { text: "#tag", href: "https://x.com/hashtag/tag" },
        { text: "$SYM", href: "https://x.com/search?q=%24SYM" },
        { text: "@ann", href: "https://x.com/ann" },
        { text: "example.com/a", href: "https://example.com/a" },
      ]);
      expect(
        textRuns(post)
          .map((run) => run.text)
          .join(""),
      ).toBe(`${plainA}#tag ${plainB}$SYM ${plainA}@ann ${plainB}example.com/a ${plainA}`);
    }),
    { seed: 1 },
  );
});

test("markup stays text, an override is dropped, and a javascript: link is not a link", () => {
  const text = "=SUM(A1) &lt;img src=x&gt; \u202egnp.exe https://t.co/x";
  const urls = [
    {
      ...spanOf(text, "https://t.co/x"),
      url: "https://t.co/x",
      expanded_url: "javascript:alert(1)",
      display_url: "claim",
    },
  ];
  expect(html(mapped({ data: xPost("ann", text, { entities: { urls } }) })[0]!)).toMatch(
    /^<p [^>]*>=SUM\(A1\) &lt;img src=x&gt; gnp\.exe <span>claim<\/span><\/p>$/,
  );
});
