// Pointing at a line lights all that come from the same IR; choosing it also brings them into view.
function light(event) {
  const number = event.target.closest("[data-line]")?.dataset.line;
  if (!number) return;
  document.querySelectorAll(".lit").forEach((row) => row.classList.remove("lit"));
  document.querySelectorAll(`[data-line="${number}"]`).forEach((row) => row.classList.add("lit"));
  if (event.type !== "focusin") return;
  for (const column of document.querySelectorAll(".lines")) {
    const row = column.querySelector(".lit");
    if (row && !column.contains(event.target)) column.scrollTop = row.offsetTop - column.clientHeight / 3;
  }
}
addEventListener("mouseover", light);
addEventListener("focusin", light);
