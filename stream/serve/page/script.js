// Sends the form to the server after each edit, and shows the answer.

const PAUSE_MS = 250;
const EXAMPLE = {
  title: "Kelderby gets its sleeper back",
  intro: "",
  body: `By Tessa Quillfeather

KELDERBY — Night trains will link Kelderby with the capital again from April, twelve years after the last sleeper was withdrawn for lack of passengers, ending a long campaign by the town's hotels and students.

The service will leave six nights a week and take nine hours. A seat will cost £29 and a bed £74.

“People told us they would rather sleep through the journey than get up at four for a flight,” said the authority's director, Ingrid Halloway.

The rail authority has bought fourteen used sleeping cars for £11 million and is refitting them in Marrow. Hotel owners in Kelderby expect the night trains to bring 40,000 more visitors a year.

Sign up for our morning newsletter.`,
};

const form = document.querySelector("form");
const [result, welcome, problem, announcement] = ["result", "welcome", "problem", "announcement"].map((id) =>
  document.getElementById(id),
);
let timer;
let request;

// `html` comes from the server's template, which has escaped the article. A `message` is set as text.
function show({ html = "", message = "" }) {
  result.innerHTML = html;
  result.removeAttribute("aria-busy");
  problem.textContent = message;
  problem.hidden = !message;
  welcome.hidden = Boolean(html || message);
  announcement.textContent = result.querySelector(".caption, .notice")?.textContent ?? "";
}

async function answerFor(article, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("preview", { method: "POST", headers, body: JSON.stringify(article), signal });
    if (response.ok) return { html: await response.text() };
    // A proxy's error page is no JSON.
    const { reason } = await response.json().catch(() => ({ reason: `the server answered ${response.status}` }));
    return { message: `No preview: ${reason}.` };
  } catch {
    return { message: "The server does not answer. Your text is still here: press Preview to try again." };
  }
}

async function update() {
  clearTimeout(timer);
  request?.abort();
  const article = Object.fromEntries(new FormData(form));
  if (!article.body.trim() && !article.intro.trim()) return show({});
  const { signal } = (request = new AbortController());
  result.setAttribute("aria-busy", "true");
  const answer = await answerFor(article, signal);
  if (!signal.aborted) show(answer);
}

async function copy(button) {
  const caption = button.closest(".card, li").querySelector(".caption");
  try {
    await navigator.clipboard.writeText(caption.textContent);
    button.textContent = "Copied";
  } catch {
    // A browser offers its clipboard only over HTTPS and on localhost.
    getSelection().selectAllChildren(caption);
    button.textContent = "Selected: copy it now";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(update, PAUSE_MS);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  update();
  document.getElementById("output").scrollIntoView({ block: "nearest" });
});
// The event comes before the fields are emptied.
form.addEventListener("reset", () => setTimeout(update));
document.getElementById("example").addEventListener("click", () => {
  for (const [name, text] of Object.entries(EXAMPLE)) form.elements[name].value = text;
  update();
});
result.addEventListener("click", ({ target }) => target.matches(".copy") && copy(target));
