import type { FollowerParts } from "../../server/followers/parts";
import type { PostParts } from "../../server/posts/parts";
import { PostFeed } from "../../server/posts/post-feed";
import { XFilteredStream } from "../../server/posts/x-filtered-stream";
import { readConfig } from "../config";
import type { Given, Wired } from "./surroundings";

export function wirePosts(given: Given<"imageLinks"> & FollowerParts): Wired<PostParts> {
  const fromSettings = (): XFilteredStream[] => {
    const { x } = readConfig(given.env, given.mode);
    return x ? [new XFilteredStream(x, given.clock, given.log)] : [];
  };
  const posts = new PostFeed(given.postSources ?? fromSettings(), given.imageLinks);
  return { parts: { posts }, running: [posts] };
}
