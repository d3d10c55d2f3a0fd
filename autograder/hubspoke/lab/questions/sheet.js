// The answer sheet's browser side. It edits the cell by itself, so a choice is kept even when the
// kernel is busy or gone.

const TOKEN = /#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w.]+|\n|\S/g;

// The tokens of the value in `name = value`, without comments or line ends.
function valueTokens(source, name) {
  const assignment = new RegExp(`^${name}\\s*=(?!=)`, "m").exec(source);
  if (!assignment) return [];
  const offset = assignment.index + assignment[0].length;
  const tokens = [];
  let depth = 0;
  for (const { 0: text, index } of source.slice(offset).matchAll(TOKEN)) {
    if (text === "\n" && depth === 0) break;
    if (text === "\n" || text[0] === "#") continue;
    if (")]}".includes(text)) depth -= 1;
    tokens.push({ text, depth, from: offset + index, to: offset + index + text.length });
    if ("([{".includes(text)) depth += 1;
  }
  return depth === 0 ? tokens : [];
}

// The smallest edit that sets one key, so that comments and typed answers stay. Null if there is none.
export function edit(source, name, keys, key, value) {
  const tokens = valueTokens(source, name);
  const entry = (k, v) => `\n    ${JSON.stringify(k)}: ${JSON.stringify(v)},`;
  const [first] = tokens;
  if (tokens.length === 1 && first.text === "...") {
    return { from: first.from, to: first.to, insert: `{${keys.map((k) => entry(k, k === key ? value : "")).join("")}\n}` };
  }
  if (first?.text !== "{") return null;
  const isKey = (token, n) =>
    token.depth === 1 && tokens[n + 1].text === ":" && token.text.replace(/^["']|["']$/g, "") === String(key);
  const colon = tokens.findLastIndex(isKey) + 1;
  if (colon === 0) return { from: first.to, to: first.to, insert: entry(key, value) };
  const end = tokens.findIndex((t, n) => n > colon && (t.depth === 0 || (t.depth === 1 && t.text === ",")));
  return { from: tokens[colon].to, to: tokens[end - 1].to, insert: ` ${JSON.stringify(value)}` };
}

// JupyterLab has no public way for an output to reach its cell. This is what CodeMirror's own
// EditorView.findFromDOM reads.
function editorOf(el) {
  return el.closest(".jp-Cell")?.querySelector(".jp-InputArea-editor .cm-content")?.cmTile?.root?.view;
}

function chosen(form) {
  const values = new FormData(form).getAll("choice");
  return values.join(values.every((value) => value.length === 1) ? "" : ", ");
}

function render({ model, el }) {
  const [name, keys] = [model.get("name"), model.get("blanks")];
  el.classList.add("jp-RenderedHTMLCommon");
  el.innerHTML = model.get("html");
  el.querySelectorAll("form").forEach((form, n) => {
    form.addEventListener("input", () => {
      const [key, value] = [keys[n], chosen(form)];
      const editor = editorOf(el);
      const changes = editor && edit(editor.state.doc.toString(), name, keys, key, value);
      const line = `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
      const status = form.querySelector("[role=status]");
      status.style.fontWeight = changes ? "" : "bold";
      status.textContent = changes
        ? `Written into the cell as ${line}`
        : `Not saved. Type ${line} into ${name} = {...} in the cell above, then run that cell.`;
      // An answer that is not in the cell must not pass a check that the marker's run would fail.
      if (!changes) return;
      editor.dispatch({ changes });
      model.send({ key, value });
    });
  });
}

export default { render };
