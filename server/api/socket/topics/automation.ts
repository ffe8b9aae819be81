import type { Topic } from "../topic";

export const automationTopic: Topic = () => ({ stop: () => undefined });
