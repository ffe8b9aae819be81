import type { Topic } from "../topic";
import { accountTopic } from "./account";
import { automationTopic } from "./automation";
import { followedTopic } from "./followed";
import { inboxTopic } from "./inbox";
import { marketTopics } from "./market";
import { postsTopic } from "./posts";
import { tradingTopic } from "./trading";

export const topics: Topic[] = [
  accountTopic,
  postsTopic,
  ...marketTopics,
  tradingTopic,
  automationTopic,
  inboxTopic,
  followedTopic,
];
