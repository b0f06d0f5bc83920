import Markdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Scroller } from "../ui/controls.tsx";
import { Listing } from "./listing.tsx";

const COMPONENTS: Components = {
  h1: "h2",
  h2: ({ children }) => <h2 className="mt-2 font-semibold text-base first:mt-0">{children}</h2>,
  h3: ({ children }) => <h3 className="font-semibold">{children}</h3>,
  a: ({ href, children }) => (
    <a href={href} className="link">
      {children}
    </a>
  ),
  ol: ({ children }) => <ol className="list-decimal space-y-1 pl-5">{children}</ol>,
  ul: ({ children }) => <ul className="list-disc space-y-1 pl-5">{children}</ul>,
  pre: ({ children }) => <Listing label="Example">{children}</Listing>,
  table: ({ children }) => (
    <Scroller label="Table" className="rounded-lg border">
      <table className="rows [&_td]:py-1.5">{children}</table>
    </Scroller>
  ),
};

/** A teacher wrote it. Any HTML in it stays text, and it loads no image. */
export function Brief({ markdown }: { markdown: string }) {
  return (
    <article className="card flex flex-col gap-3 p-5 leading-6 [&_:not(pre)>code]:rounded [&_:not(pre)>code]:bg-wash [&_:not(pre)>code]:px-1 [&_:not(pre)>code]:text-[0.92em]">
      <Markdown remarkPlugins={[remarkGfm]} components={COMPONENTS} disallowedElements={["img"]}>
        {markdown}
      </Markdown>
    </article>
  );
}
