/** Whole rules that teach the grammar. */
export const ruleExamples = (handle = "ada"): [line: string, meaning: string][] => [
  [`when @${handle} ca buy 0.1 sl 25 max 3 for 8h`, "An address that this author posts"],
  ["when launch pump dev<5 bundle<10 buy 0.05", "A launch that passes conditions"],
  ["when migrate pepe buy 0.1 tp 2x", "A coin as it moves to its pool"],
];
