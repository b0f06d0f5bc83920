import { listed } from "@rowgate/core";
import { describeExample } from "@rowgate/core/report-words";
import type { Alert } from "./alert.ts";
import type { AlertFormat } from "./receivers.ts";

/** Slack refuses a section of more than 3,000 characters. */
const LONGEST_SECTION = 2900;

export function bodyOf(alert: Alert, format: AlertFormat): object {
  return format === "slack" ? slackMessage(alert) : alert;
}

/** Users' text goes in `plain_text` blocks, where `<!channel>` in a cell calls nobody and a link stays text. */
function slackMessage({ text, rules, findings, cause, downstream, owner, link }: Alert) {
  const failures = rules.map(({ id, message, examples }) =>
    [`${id}: ${message}`, ...examples.map((example) => `    ${describeExample(example)}`)].join("\n"),
  );
  const context = [
    cause?.message,
    downstream.length > 0 && `Downstream: ${listed(downstream)}`,
    owner && `Owner: ${owner}`,
  ];
  const sections = [
    text,
    ...failures,
    findings.map(({ message }) => message).join("\n"),
    context.filter(Boolean).join("\n"),
  ];
  return {
    text: escaped(text),
    blocks: [
      ...sections.filter(Boolean).map((section) => ({
        type: "section",
        text: { type: "plain_text", text: escaped(section).slice(0, LONGEST_SECTION), emoji: false },
      })),
      { type: "section", text: { type: "mrkdwn", text: `<${escaped(link)}|Open in Rowgate>` } },
    ],
  };
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
