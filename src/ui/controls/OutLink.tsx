import type { ComponentProps, ReactNode } from "react";

/** A link to another site. An address that is not http or https stays plain text. */
export function OutLink({ href, className, children, ...props }: ComponentProps<"a">): ReactNode {
  if (!href || !/^https?:\/\//i.test(href)) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer" className={className} {...props}>
      {children}
    </a>
  );
}
