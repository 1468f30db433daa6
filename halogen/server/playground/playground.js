// Whatever comes from the user or the server enters the page as text, and the forest as an image: never as markup.

const TYPING_PAUSE_MS = 500;
const EXACT_DIGITS = 18;
const PLACE = /^<input>:(\d+):(\d+): /;
const COMMENT_LINE = /^[ \t]*;.*$/gm;

const page = Object.fromEntries([...document.querySelectorAll("[id]")].map((element) => [element.id, element]));
let running = null;
let typing = null;

/** An error in the input, with the offset in its text at which it lies, if that is known. */
class InputError extends Error {
  constructor(message, offset = null) {
    super(message);
    this.offset = offset;
  }
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** The input as JSON. A node is sent as it was typed, since parsing it would turn 12.50 into 12.5. */
function inputJson(text) {
  const bare = text.replace(COMMENT_LINE, (comment) => " ".repeat(comment.length));
  if (!bare.trimStart().startsWith("{")) return JSON.stringify(text);
  try {
    JSON.parse(bare);
  } catch (error) {
    const place = /line (\d+) column (\d+)/.exec(error.message);
    throw new InputError(error.message, place && offsetOf(text, Number(place[1]), Number(place[2])));
  }
  return bare;
}

function requestBody(text) {
  const options = { n: page.n.valueAsNumber };
  // A box that is not ticked leaves the option as the server was started.
  for (const name of ["plain", "permute", "amr"]) if (page[name].checked) options[name] = true;
  return `{"inputs": [${inputJson(text)}], ${JSON.stringify(options).slice(1)}`;
}

async function explain(text, signal) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: requestBody(text), signal };
  const response = await fetch("v1/explain", request);
  // A count of paths can be too large for a number, so its digits are kept.
  const answer = JSON.parse(await response.text(), (key, value, context) =>
    key === "paths" ? (context?.source ?? String(value)) : value,
  );
  if (!response.ok) throw new InputError(answer.error);
  const [result] = answer.results;
  if (result.error !== null) throw located(result.error, text);
  return result;
}

function located(message, text) {
  const place = PLACE.exec(message);
  if (!place) return new InputError(message, offsetOfKeys(message, text));
  const [prefix, line, column] = place;
  const offset = offsetOf(text, Number(line), Number(column));
  return new InputError(`Line ${line}, column ${column}: ${message.slice(prefix.length)}`, offset);
}

/** Columns count characters, and offsets UTF-16 units. */
function offsetOf(text, line, column) {
  const lines = text.split("\n");
  const before = [...(lines[line - 1] ?? "")].slice(0, column - 1).join("");
  return [...lines.slice(0, line - 1), before].join("\n").length;
}

/** An error in a JSON node names the keys that lead to it, "at object.number: …", or at the top only a :feature. */
function offsetOfKeys(message, text) {
  const path = /^at (\S+): /.exec(message) ?? /(?:^| ):([^\s;]+)/.exec(message);
  if (!path) return null;
  const open = [];
  for (const found of text.toLowerCase().matchAll(/"((?:[^"\\]|\\.)*)"(\s*:)?|[{}]/g)) {
    if (found[0] === "{") open.push("");
    else if (found[0] === "}") open.pop();
    else if (found[2]) {
      open[open.length - 1] = found[1];
      if (open.filter((key) => key !== "or").join(".") === path[1].toLowerCase()) return found.index;
    }
  }
  return null;
}

async function realize() {
  clearTimeout(typing);
  if (!page.form.checkValidity()) return;
  running?.abort();
  const { signal } = (running = new AbortController());
  const text = page.input.value;
  setBusy(true);
  try {
    show(text.trim() ? await explain(text, signal) : null);
    showError(null);
  } catch (error) {
    if (signal.aborted) return;
    show(null);
    showError(error instanceof InputError ? error : new InputError("The server does not answer."));
  }
  setBusy(false);
}

function setBusy(busy) {
  for (const section of [page.results, page.forest]) section.setAttribute("aria-busy", busy);
}

function showError(error) {
  page.error.textContent = error?.message ?? "";
  page.input.setAttribute("aria-invalid", error !== null);
  page.marks.replaceChildren();
  if (error === null || error.offset === null) return;
  const text = `${page.input.value} `;
  const rest = text.slice(error.offset);
  const [token] = /^(?:"[^"\n]*"|[^\s()]+|.|)/u.exec(rest);
  page.marks.append(text.slice(0, error.offset), element("mark", token || " "), rest.slice(token.length));
  page.marks.scrollTop = page.input.scrollTop;
}

function show(result) {
  const sentences = result?.realizations ?? [];
  page.status.textContent = result ? `from ${pathCount(result.paths)}` : "";
  page.warnings.replaceChildren(...(result?.warnings ?? []).map((warning) => element("li", `Warning: ${warning}`)));
  page.sentences.replaceChildren(...sentences.map(sentenceRow));
  for (const part of [page.ranking, page.reasons, page.picture, page.download]) part.hidden = !result;
  if (!result) return;
  showReasons(sentences[0].shares, result.choices);
  URL.revokeObjectURL(page.picture.src);
  page.picture.src = page.download.href = URL.createObjectURL(new Blob([result.svg], { type: "image/svg+xml" }));
  page.picture.alt = `A railroad diagram of ${pathCount(result.paths)}. The marked one says: ${sentences[0].text}`;
}

function sentenceRow({ text, score }, index) {
  return element("tr", element("td", index + 1), element("td", text), element("td", score.toFixed(2)));
}

function showReasons(shares, choices) {
  const parts = Object.entries(shares).filter(([, share]) => share);
  page.shares.textContent = `Score: ${parts.map(([name, share]) => `${name} ${share.toFixed(2)}`).join(", ")}`;
  page.choices.replaceChildren(...choices.map((choice) => element("li", `${choice.word}: ${outcome(choice)}`)));
}

function outcome({ feature, value, others, purpose }) {
  if (feature === null) return `outcome ${value} of “${purpose}”`;
  return `${feature} is ${value}${others.length ? `, not ${others.join(", ")}` : ""}`;
}

function pathCount(digits) {
  if (digits === "1") return "1 path";
  if (!/^\d+$/.test(digits)) return `${digits} paths`;
  if (digits.length <= EXACT_DIGITS) return `${BigInt(digits).toLocaleString("en")} paths`;
  return `${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1} paths`;
}

/** Examples are separated by blank lines, and the first line of each is a comment with its title. */
async function loadExamples() {
  const file = await (await fetch("examples.fv")).text();
  for (const example of file.trim().split(/\r?\n\r?\n/)) {
    const [title, ...lines] = example.split(/\r?\n/);
    page.examples.append(new Option(title.replace("; ", ""), lines.join("\n")));
  }
  if (!page.input.value) page.examples.selectedIndex = 1;
  pickExample();
}

function pickExample() {
  if (page.examples.value) page.input.value = page.examples.value;
  realize();
}

page.form.addEventListener("submit", (event) => {
  event.preventDefault();
  realize();
});
page.examples.addEventListener("change", pickExample);
for (const option of [page.n, page.plain, page.permute, page.amr]) option.addEventListener("change", realize);
page.input.addEventListener("input", () => {
  running?.abort();
  page.examples.selectedIndex = 0;
  page.marks.replaceChildren();
  clearTimeout(typing);
  typing = setTimeout(realize, TYPING_PAUSE_MS);
});
page.input.addEventListener("scroll", () => {
  page.marks.scrollTop = page.input.scrollTop;
});
page.input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) page.form.requestSubmit();
});
loadExamples();
