// Added to a copy of the report: tells the page around it what a reader would see.
addEventListener("load", () => {
  const table = document.querySelector("table.sortable");
  table.closest("details").open = true;
  const column = name => [...table.tHead.rows[0].cells].find(cell => cell.textContent === name);
  const topAfterClick = name => {
    column(name).querySelector("button").click();
    return table.tBodies[0].rows[0].cells[column(name).cellIndex].textContent;
  };
  const page = document.documentElement;
  parent.postMessage([
    `width: ${innerWidth}`,
    `overflows: ${page.scrollWidth > page.clientWidth}`,
    `charts: ${[...document.images].filter(image => image.naturalWidth > 0).length}`,
    `broken: ${[...document.images].filter(image => image.naturalWidth === 0).length}`,
    `scripts: ${document.scripts.length}`,
    `tags shown: ${document.body.innerText.includes("document.write(6*7)")}`,
    `median: ${topAfterClick("median")}, then ${topAfterClick("median")}`,
    `rung: ${topAfterClick("rung")}, then ${topAfterClick("rung")}`,
  ].join("\n"), "*");
});
