/** A rule skips a post that holds any of these, until the user edits the list. */
// prettier-ignore
export const WARNING_WORDS = [
  "scam", "scammer", "scammers", "rug", "rugged", "rugpull", "fake", "honeypot", "hacked", "phishing", "impersonator",
  "beware", "avoid", "stay away", "do not buy", "don't buy", "dont buy", "not mine", "not my", "not ours", "not affiliated",
];
