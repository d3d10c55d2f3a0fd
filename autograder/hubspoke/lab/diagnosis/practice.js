// The practice widget's browser side. The kernel draws the cases and runs the fixes.

const PARTS = ["component", "call", "fix"]; // in the order of the forms

function render({ model, el }) {
  el.classList.add("jp-RenderedHTMLCommon");
  const [desk, result] = [document.createElement("div"), document.createElement("div")];
  result.setAttribute("aria-live", "polite");
  el.append(desk, result);

  const showCase = () => (desk.innerHTML = model.get("case"));
  const showResult = () => (result.innerHTML = model.get("result"));
  showCase();
  showResult();
  model.on("change:result", () => {
    showResult();
    if (el.contains(document.activeElement) && model.get("result")) result.scrollIntoView({ block: "nearest" });
  });
  model.on("change:case", () => {
    const hadFocus = el.contains(document.activeElement);
    showCase();
    if (hadFocus) desk.querySelector(".hs-title").focus(); // the button that had it is gone
  });

  desk.addEventListener("click", ({ target }) => {
    const action = target.closest("button")?.value;
    if (!action) return;
    const chosen = [...desk.querySelectorAll("form")].map((form) => new FormData(form).get("choice") ?? "");
    model.send({ action, answer: Object.fromEntries(PARTS.map((part, n) => [part, chosen[n]])) });
  });
}

export default { render };
