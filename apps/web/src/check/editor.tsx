import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, linter, lintGutter } from "@codemirror/lint";
import { tags } from "@lezer/highlight";
import CodeMirror, { EditorView, type Extension } from "@uiw/react-codemirror";
import { readDraft } from "./draft.ts";

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--color-accent)" },
  { tag: tags.keyword, color: "var(--color-odd)" },
  { tag: tags.string, color: "var(--color-good)" },
  { tag: [tags.comment, tags.punctuation], color: "var(--color-muted)" },
]);

const theme = EditorView.theme({
  "&": { fontSize: "12px", minHeight: "14rem", maxHeight: "62dvh" },
  "&.cm-focused": { outline: "2px solid var(--color-accent)", outlineOffset: "-2px" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "20px", fontVariantLigatures: "none" },
  ".cm-content": { padding: "10px 0", caretColor: "var(--color-ink)" },
  ".cm-gutters": { background: "none", border: "none", color: "var(--color-muted)", paddingLeft: "6px" },
  ".cm-tooltip": { background: "var(--color-card)", border: "1px solid var(--color-edge)" },
});

/** Each problem underlines the word at its place. */
function diagnose({ state }: EditorView): Diagnostic[] {
  return readDraft(state.doc.toString()).problems.map(({ message, hint, place }) => {
    const line = state.doc.line(Math.min(place?.line ?? 1, state.doc.lines));
    const from = Math.min(line.from + (place?.column ?? 1) - 1, line.to);
    const to = state.wordAt(from)?.to ?? line.to;
    return { from, to, severity: "error", message: [message, hint].filter(Boolean).join("\n") };
  });
}

export function languageOf(label: string, ...extensions: Extension[]): Extension[] {
  const named = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
  return [...extensions, theme, syntaxHighlighting(colours), EditorView.lineWrapping, named];
}

const CONTRACT = languageOf("Contract", yaml(), linter(diagnose, { delay: 300 }), lintGutter());

const SET_UP = {
  foldGutter: false,
  highlightActiveLine: false,
  highlightActiveLineGutter: false,
  drawSelection: false,
  autocompletion: false,
};

interface Props {
  text: string;
  onChange: (text: string) => void;
  language?: Extension[];
}

export function Editor({ text, onChange, language = CONTRACT }: Props) {
  // Tab leaves the editor, so that it is no trap for the keyboard.
  return (
    <CodeMirror
      value={text}
      onChange={onChange}
      theme="none"
      extensions={language}
      basicSetup={SET_UP}
      indentWithTab={false}
    />
  );
}
