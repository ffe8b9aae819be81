import type { Topic } from "../topic";

export const inboxTopic: Topic = () => ({ stop: () => undefined });
