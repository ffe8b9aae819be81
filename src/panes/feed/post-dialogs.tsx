import type { Post, PostUser } from "../../../protocol/posts/post";
import { lazyDialogs } from "../../ui/dialogs/lazy-dialogs";

export const postDialogs = lazyDialogs(() => import("./PostDialogs"));

export function showSmartFollowers(user: PostUser): void {
  postDialogs.open(({ SmartFollowersDialog }) => <SmartFollowersDialog user={user} />);
}

export function showWholePost(post: Post): void {
  postDialogs.open(({ WholePostDialog }) => <WholePostDialog post={post} />);
}
