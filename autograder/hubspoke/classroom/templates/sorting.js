for (const button of document.querySelectorAll("#students thead button")) {
  button.addEventListener("click", () => {
    const heading = button.closest("th");
    const body = heading.closest("table").tBodies[0];
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const value = (row) => Number(row.cells[heading.cellIndex].dataset.value);
    body.append(...[...body.rows].sort((one, other) => sign * (value(one) - value(other))));
  });
}
