import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { accountNamesSchema } from "../../protocol/posts/sources";
import { readSheets } from "../../src/panes/sources/import/file";
import { findAccounts } from "../../src/panes/sources/import/findings";
import { type Destination, previewOf } from "../../src/panes/sources/import/preview";
import { rowsOfText } from "../../src/panes/sources/import/rows";
import { type Table, tablesOf } from "../../src/panes/sources/import/table";

const DID = "did:plc:abcdefghijklmnopqrstuvwx";

const previewOfTable = (table?: Table, destination: Partial<Destination> = {}) =>
  previewOf(table ? findAccounts(table, table.reach) : [], { present: [], capacity: 10_000, ...destination });
const tableOf = (text: string) => tablesOf([{ name: "", rows: rowsOfText(text) }])[0];
const pasted = (text: string, destination?: Partial<Destination>) => previewOfTable(tableOf(text), destination);
const handlesIn = (table?: Table) =>
  previewOfTable(table)
    .added.map(({ handle }) => handle)
    .join(" ");
const opened = async (content: string | Buffer) => tablesOf(await readSheets(new File([Buffer.from(content)], "list")));

describe("one account", () => {
  test.each([
    "ada_lane",
    " @ada_lane ",
    "@ ada_lane",
    "＠ａｄａ_lane",
    "\u200e@ada_lane\u200b\u00a0",
    "'@ada_lane",
    '="@ada_lane"',
    "=@ada_lane",
    "“@ada_lane”",
    "- @ada_lane",
    "• ada_lane",
    "12. ada_lane",
    "@ada_lane.",
    "Ada Lane (@ada_lane)",
    "@ada_lane - early on cats",
    "ada_lane - early caller",
    "ada_lane — friend of @eve, mostly",
    "ada_lane (early)",
    "@ada_lane: early",
    "ada - @ada_lane",
    "x.com/ada_lane",
    "HTTPS://WWW.X.COM/ada_lane/",
    "https://mobile.twitter.com/@ada_lane?s=21&t=abc",
    "https://twitter.com/#!/ada_lane",
    "https://x.com/ada_lane/status/1234567890123456789",
    "https://x.com/intent/follow?screen_name=ada_lane",
    "<https://x.com/ada_lane>",
    "[Ada](https://x.com/ada_lane)",
    '=HYPERLINK("https://x.com/ada_lane","Ada")',
  ])("%s is on X", (text) => expect(pasted(text).added).toEqual([{ network: "x", handle: "ada_lane" }]));

  test.each([
    ["Ada.Bsky.Social", "ada.bsky.social"],
    ["\u202a@ada.bsky.social\u202c", "ada.bsky.social"],
    ["@ada.example.com", "ada.example.com"],
    ["https://bsky.app/profile/ada.example.com/post/3k2a", "ada.example.com"],
    [DID, DID],
    [`bsky.app/profile/${DID.replaceAll(":", "%3A")}`, DID],
    [`at://${DID}/app.bsky.feed.post/3k2a`, DID],
  ])("%s is on Bluesky", (text, handle) => expect(pasted(text).added).toEqual([{ network: "bluesky", handle }]));

  test.each([
    ["Ada Lane", "A name or a note"],
    ["Zoé", "characters that no handle has"],
    ["ada@example.com", "another service"],
    ["ada.eth", "wallet name"],
    ["12500", "A number"],
    ["1.2E+18", "A number"],
    ["#NAME?", "spreadsheet's error"],
    ["Username", "A heading"],
    ["https://x.com/i/lists/123", "names no account"],
    ["x.com/communities/123", "names no account"],
    ["x.com/anything/123", "names no account"],
    ["News:", "A heading"],
    ["pump.fun", "A site or a file"],
    ["early caller", "A name or a note"],
    ["follow ada_lane today", "A name or a note"],
    ["Bob - my friend", "A name or a note"],
    ["abcdefghijklmnopqrstuvwxyzabc", "Longer than X's 15"],
    ["https://x.com/home", "names no account"],
    ["https://t.me/ada_lane", "Not a link to an X or Bluesky profile"],
    ["https://notx.com/ada_lane", "Not a link to an X or Bluesky profile"],
    ["@sixteen_letters_", "Longer than X's 15"],
    ["So11111111111111111111111111111111111111112", "Longer than X's 15"],
  ])("%s is skipped, and says why", (text, why) => {
    expect(pasted(text)).toEqual({
      added: [],
      already: [],
      skipped: [{ line: 1, text, why: expect.stringContaining(why) }],
    });
  });

  test("@ makes a handle of a word that would be skipped", () => {
    expect(handlesIn(tableOf("@user\n@12500\n@name"))).toBe("user 12500 name");
  });
});

test.each([
  ["commas", "ada, bo,cy, dee,"],
  ["lines", "ada\r\n\r\nbo\rcy\ndee\n"],
  ["every separator at once", "ada; bo\tcy\n, dee"],
  ["spaces between marked handles", "@ada @bo x.com/cy\n@dee"],
  ["a wrapped list", "ada, bo\ncy, dee"],
  ["a wrapped list in mixed forms", "@ada, bo\ncy, x.com/dee"],
  ["a JSON array", '[\n  "ada",\n  "bo", "cy",\n  "dee"\n]'],
  ["comments", "# friends of @eve\nada\nbo\n// later\ncy\ndee"],
  ["a fenced block", "```csv\nhandle\nada\nbo\ncy\ndee\n```"],
  ["a title", "My watchlist\nada\nbo\ncy\ndee"],
  ["headings with colons", "News:\nada\nbo\nCallers:\ncy\ndee"],
  ["headings over blocks", "Whales\nada\nbo\n\nDevs\ncy\ndee"],
  ["a column headed Traders", "Traders\nada\nbo\ncy\ndee"],
  ["a table headed Traders", "Traders,Score\nada,1\nbo,2\ncy,3\ndee,4"],
  ["a sentence above", "Here are some accounts, enjoy\nada\nbo\ncy\ndee"],
  ["a title over a wrapped list", "Twitter accounts:\nada, bo, cy\ndee"],
  ["a heading word further down", "ada\nbo\nuser\ncy\ndee"],
  ["a heading word in a wrapped list", "ada, user, bo\ncy, dee"],
  ["a page of profiles", "Ada Lane\n@ada\nFollow\nBob\n@bo\nFollows you\nCyd\n@cy\nDeedee\n@dee"],
  ["a remark in a heading", "Handle (without @),Friend\nada,eve\nbo,fay\ncy,gus\ndee,hal"],
  ["a header", "Name,Screen name,Tag\nAda,ada,kol\nBo,bo,dev\nCy,cy,news\nDee,dee,kol"],
  ["a header in camel case", "displayName,twitterUserName\nAda,ada\nBo,bo\nCy,cy\nDee,dee"],
  ["a German header", "Name;Benutzername;Follower\nAda;ada;1,5\nBo;bo;2,5\nCy;cy;3,5\nDee;dee;4"],
  ["a header in unknown words", "Kto,Gdzie\nAda,@ada\nBo,@bo\nCy,@cy\nDee,@dee"],
  ["titles and a total", "Callers\nAs of March,\n\nName,Handle\nAda,ada\nBo,bo\nCy,cy\nDee,dee\n,Total"],
  ["two exports joined", "Name,X\nAda,ada\nBo,bo\nName,X\nCy,cy\nDee,dee"],
  ["names under Account", "Account,Page\nAda,x.com/ada\nBob,x.com/bo\nCyd,x.com/cy\nDee,x.com/dee"],
  ["names beside links", "Twitter name,URL\nAda,x.com/ada\nBob,x.com/bo\nCyd,x.com/cy\nDee,x.com/dee"],
  ["names under User, beside handles", "User,Handle\nAda,ada\nBob,bo\nEve,\nCyd,cy\nDee,dee"],
  ["names under Twitter name", "Twitter name,Handle\nAda,ada\nBob,bo\nEve,n/a\nCyd,cy\nDee,dee"],
  ["other people's @names", "Account,Telegram,Referred by\nada,@a1,@eve\nbo,@b1,@eve\ncy,@c1,@eve\ndee,@d1,@eve"],
  ["mentions in an unknown column", "Account,Why\nada,via @eve\nbo,via @eve\ncy,via @eve\ndee,via @eve"],
  ["sites beside handles", "Handle,URL\nada,ada.com\nbo,https://bo.io\ncy,\ndee,x.com/dee"],
  ["a link where the handle is missing", "Handle,Link\nada,x.com/ada\n,x.com/bo\ncy,\ndee,"],
  ["X's own export", "id,name,username\n11,Ada,ada\n12,Bo,bo\n13,Cy,cy\n14,Dee,dee"],
  ["a network column", "network,handle\nx,ada\nx,bo\nx,cy\nx,dee"],
  ["no header, and names", "Ada\t@ada\nBob\t@bo\nCyd\t@cy\nDee\t@dee"],
  ["no header, and no marks", "Ada Lane,ada,12\nBob,bo,5\nCy Young,cy,7\nDee,dee,9"],
  ["no header, and a category", "ada,kol\nbo,kol\ncy,dev\ndee,kol"],
  ["quoted cells", 'Name, Handle\n"Lane, Ada", "ada"\n"Bo ""B""\nTwo","bo"\nCy,"=""@cy"""\nDee,\'@dee'],
  ["a quote that is never closed", 'Name,Handle\n"Ada,ada\nBo,bo\nCy,cy\nDee,dee'],
  ["a Markdown table", "| Name | Handle |\n|---|:--|\n| Ada | ada |\n| Bo | `bo` |\n| Cy | cy |\n| Dee | dee |"],
  ["aligned columns", "Name       Handle\nAda Lane   ada\nBo         bo\nCy         cy\nDee        dee"],
])("%s", (_, text) => expect(handlesIn(tableOf(text))).toBe("ada bo cy dee"));

test.each([
  ["ada_lane bochen", "ada_lane bochen"],
  ["Ansem\nMurad", "Ansem Murad"],
  ["ada_lane\nBochen\ncy", "ada_lane Bochen cy"],
  ["practice_harbourwire", "practice_harbourwire"],
])("%j is read whole", (text, handles) => expect(handlesIn(tableOf(text))).toBe(handles));

test("X's archive gives no account when pasted, and says why when opened", async () => {
  const following = { accountId: "12", userLink: "https://twitter.com/intent/user?user_id=12" };
  const archive = `window.YTD.following.part0 = ${JSON.stringify([{ following }, { following }], null, 2)}`;
  expect(pasted(archive).added).toEqual([]);
  expect(pasted(archive.replace(/\s/g, "")).added).toEqual([]);
  await expect(opened(archive)).rejects.toThrow("no handles");
});

test("an account that was not found is offered again, and takes no more room", () => {
  const present = [{ network: "x", handle: "ada" } as const];
  const { added } = pasted("ADA, bo", { present, notFound: present, capacity: 2 });
  expect(added.map(({ handle }) => handle)).toEqual(["ADA", "bo"]);
});

test("a row gives one account on each network, and none is guessed", () => {
  const { added, skipped } = pasted("Name,X,Bluesky\nAda,ada,ada.example.com\nBo,,bo\nCy,cy.example.com,\nDee,,");
  expect(added.map(({ handle }) => handle).sort()).toEqual(["ada", "ada.example.com"]);
  expect(skipped.map(({ line, why }) => `${line} ${why}`)).toEqual([
    "3 A Bluesky handle needs its domain, such as .bsky.social",
    "4 Not an X handle",
    "5 No account in this row",
  ]);
});

test.each(["Name,Followers\nAda,12\nBo,5", "ada,lane,12\nbo,young,5"])("%j waits to be told the column", (text) => {
  const table = tableOf(text)!;
  expect(table.reach).toEqual([]);
  expect(findAccounts(table, [table.columns[0]!]).map(({ account }) => account?.handle.toLowerCase())).toEqual([
    "ada",
    "bo",
  ]);
});

test("the preview parts what is new, what is there in any spelling, and what the list cannot take", () => {
  const destination = { present: [{ network: "x", handle: "Ada" } as const], capacity: 2, onlyX: true };
  const { added, already, skipped } = pasted("@ADA\nbo\nx.com/Bo\nbo.bsky.social\ncy", destination);
  expect([added, already]).toEqual([[{ network: "x", handle: "bo" }], [{ network: "x", handle: "ADA" }]]);
  expect(skipped.map(({ line, why }) => `${line} ${why}`)).toEqual([
    "3 Also on line 2",
    "4 Only X accounts can be smart accounts",
    "5 The list is full at 2",
  ]);
});

describe("files", () => {
  const csv = 'Name,Handle,Notes\r\nZoé,zoe_m,café\r\n"Lane, Ada",\u00a0@ada_lane,\r\n';
  const wide = (text: string) => Buffer.from(text, "utf16le");

  test.each([
    ["UTF-8 with a mark", `\ufeff${csv}`],
    ["Windows-1252", Buffer.from(csv, "latin1")],
    ["Excel's Unicode text", wide(`\ufeff${csv.replace(/,(?! )/g, "\t")}`)],
    ["UTF-16 with no mark", wide(csv)],
    ["big-endian UTF-16", wide(`\ufeff${csv}`).swap16()],
    ["a sep= line", `\ufeffsep=^\r\n${csv.replace(/,(?! )/g, "^")}`],
    ["a stray NUL and an end-of-file mark", `${csv.replace("zoe_m", "zoe_m\0")}\x1a`],
  ])("%s", async (_, content) => {
    const [table] = await opened(content);
    expect(handlesIn(table)).toBe("zoe_m ada_lane");
    expect(table!.body[0]!.cells[0]).toBe("Zoé");
  });

  const workbook = readFileSync("tests/watched/fixtures/people.xlsx");

  test("a workbook opens at its sheet of accounts, with rows numbered as in Excel", async () => {
    const tables = await opened(workbook);
    expect(tables.map(({ name }) => name)).toEqual(["People", "Dropped", "About"]);
    expect(handlesIn(tables[0]).split(" ").sort()).toEqual(["BoTrades", "ada.bsky.social", "ada_lane", "zoe_m"]);
    expect(previewOfTable(tables[0]).skipped.map(({ line }) => line)).toEqual([1, 7]);
  });

  test.each([
    ["damaged", workbook.subarray(0, 900)],
    ["an old .xls workbook", Buffer.from("d0cf11e0a1b11ae1", "hex")],
    ["rich text", "{\\rtf1\\ansi @ada}"],
    ["not a list or a spreadsheet", readFileSync("docs/terminal.png").subarray(0, 5_000)],
    ["over 5 MB", Buffer.alloc(6e6, "a")],
  ])("one that is %s is refused by name", (why, content) => expect(opened(content)).rejects.toThrow(why));

  test("an empty one, or a header alone, adds nothing", async () => {
    expect(await opened("")).toEqual([]);
    expect(handlesIn((await opened("Name,Handle,Followers,Added\n"))[0])).toBe("");
  });
});

test("an unknown header shows above a column of numbers, and is not taken for a handle", () => {
  const table = tableOf("Nr,Nick\n1,ada\n2,bo")!;
  expect(findAccounts(table, [table.columns[1]!]).flatMap(({ account }) => account?.handle ?? [])).toEqual([
    "ada",
    "bo",
  ]);
});

test("a table gives the same accounts in any column order, separator, quoting and spelling", () => {
  const spellings = [
    (h: string) => h,
    (h: string) => `@${h}`,
    (h: string) => `'@${h}`,
    (h: string) => `https://x.com/${h}?s=2`,
  ];
  const person = fc.record({
    Handle: fc.stringMatching(/^[a-z]{2}_\w{3,8}\d$/),
    Name: fc.constantFrom("Ada", "Lane, Ada", 'Bo "B"', "ada.eth", "猫", ""),
    Notes: fc.constantFrom("", "friend of @eve", "a; b", "two\nlines"),
    spell: fc.constantFrom(...spellings),
  });
  const people = fc.uniqueArray(person, { minLength: 1, selector: ({ Handle }) => Handle.toLowerCase() });
  const order = fc.shuffledSubarray(["Handle", "Name", "Notes"] as const, { minLength: 3 });
  const property = fc.property(
    people,
    order,
    fc.constantFrom(",", ";", "\t"),
    fc.boolean(),
    (rows, columns, mark, all) => {
      const quoted = (cell: string) =>
        all || cell.includes(mark) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
      const cells = rows.map((row) => columns.map((name) => (name === "Handle" ? row.spell(row.Handle) : row[name])));
      const text = [columns, ...cells].map((line) => line.map(quoted).join(mark)).join("\r\n");
      expect(handlesIn(tableOf(text))).toBe(rows.map(({ Handle }) => Handle).join(" "));
    },
  );
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test("whatever is pasted, the server takes every account that the preview offers", () => {
  const piece = fc.constantFrom(...'@ , ; " \n \t . - did:plc: x.com/ bsky.app/profile/ ada é 1 %'.split(" "), " ");
  const property = fc.property(fc.string({ unit: piece, maxLength: 30 }), (text) => {
    const accounts = pasted(text).added;
    if (accounts.length > 0) expect(accountNamesSchema.parse({ accounts })).toEqual({ accounts });
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});
