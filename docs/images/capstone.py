"""Retakes capstone.png: the worked capstone with one real mistake, checked in JupyterLab."""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from hubspoke.course import paths, source

sys.path.insert(0, str(paths.ROOT / "tests"))
from learner_in_jupyterlab import chromium, run, started, wait_for_kernel

# The mistake: the plan is researched once, and what the review finds missing is never followed up.
ANSWERS = "\n\n".join(cell.worked for cell in source.cells("09_capstone") if cell.in_reference)
ANSWERS = ANSWERS.replace("max_rounds=MAX_ROUNDS", "max_rounds=0")
CELLS = [f"exec({ANSWERS!r})", 'check(coordinator, "trap-narrow")', "show_trace(last_trace())"]

with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    notebook = json.loads((paths.LESSONS / "09_capstone.ipynb").read_bytes())
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook["cells"] = [blank | {"id": f"c{at}", "source": code} for at, code in enumerate(CELLS)]
    Path(folder, "00_start.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    with started(folder, Path(folder, ".jupyter")) as address:
        page = browser.new_page(viewport={"width": 1300, "height": 3600})
        page.goto(address)
        wait_for_kernel(page)
        run(page, "exec(")
        expect(run(page, CELLS[1])).to_contain_text("Not yet")
        expect(run(page, "show_trace(last_trace())")).to_contain_text("simulated", ignore_case=True)
        page.locator(".jp-InputPrompt").first.click()
        top = page.locator(".jp-CodeCell").nth(1).bounding_box()
        network = page.locator(".jp-OutputArea-output img").first.bounding_box()
        clip = top | {"y": top["y"] + 2, "height": network["y"] + network["height"] - top["y"]}
        page.screenshot(path=Path(__file__).with_suffix(".png"), clip=clip)
