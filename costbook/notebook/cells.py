"""Cut a page into cells, and put back the code that it does not show."""

import re
from collections.abc import Iterator
from copy import copy
from typing import Any

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode, from_dict, v4

from costbook.notebook.links import ANCHOR
from costbook.notebook.markdown import Markdown, anchor
from costbook.notebook.origin import MARKER, Origin

# Each entry of a bibliography is a block, so that it gets a cell for citations to land on.
_ENTRIES = ":scope > .citation-list, :scope > .citation"
_OWN_GLUE = re.compile(r"\b(glue_figure|glue_numbers|costbook\.glue|lib\.figures\.glue)\b")


def _is_cell(block: Tag) -> bool:
    return block.has_attr("data-cell") or "cell" in block.get_attribute_list("class")


def _around_cells(box: Tag) -> Iterator[Tag]:
    """A gated exercise or solution, as its cells and a box for each stretch of text between."""
    title, *children = box.find_all(True, recursive=False)
    piece = Tag(name=box.name, attrs=dict(box.attrs))
    piece.append(copy(title))
    for child in children:
        if not _is_cell(child):
            if not piece.contents:
                piece.append(continued := copy(title))
                continued.string = "Continued"
            piece.append(copy(child))
            continue
        if piece.contents:
            yield piece
            piece = Tag(name=box.name, attrs={k: v for k, v in box.attrs.items() if k != "id"})
        yield child
    if piece.contents:
        yield piece


def _blocks(parent: Tag) -> Iterator[Tag]:
    """The page's top-level blocks in order, whatever sections they sit in."""
    for child in parent.find_all(True, recursive=False):
        if child.name == "section" or child.select_one(_ENTRIES):
            yield Tag(name="span", attrs={"id": str(child.get("id", ""))})
            yield from _blocks(child)
        elif child.select_one(MARKER):
            boxed = "admonition" in child.get_attribute_list("class")
            yield from _around_cells(child) if boxed else _blocks(child)
        else:
            yield child


def site_only(cell: dict[str, Any], shown: bool = False) -> bool:
    """Whether a code cell asks to be left out, or is hidden and feeds the course's own glue."""
    asks = "site-only" in cell["metadata"].get("tags", ())
    return asks or (not shown and bool(_OWN_GLUE.search(cell["source"])))


def fold(code: NotebookNode) -> NotebookNode:
    """Fold a cell's source away. `cellView` is Colab's setting."""
    code.metadata.setdefault("jupyter", {})["source_hidden"] = True
    code.metadata.cellView = "form"
    return code


def _code(marker: Tag, cell: dict[str, Any]) -> NotebookNode | None:
    """Code that the page hides is folded."""
    after = marker.find_next_sibling(_is_cell)
    shown = bool(after and after.select_one(".cell_input"))
    if not cell["source"].strip() or site_only(cell, shown):
        return None
    code = v4.new_code_cell(cell["source"].strip("\n"), metadata=from_dict(cell["metadata"]))
    code.metadata.pop("execution", None)  # the times of the author's own run
    tags = set(code.metadata.get("tags", ()))
    if "skip-execution" in tags and "raises-exception" not in tags:
        code.metadata.tags = [*code.metadata.tags, "raises-exception"]  # JupyterLab skips no cell.
    if marker.find_parent("details", open=False):
        tags.add("hide-cell")
    if tags & {"hide-output", "hide-cell"}:
        code.metadata.setdefault("jupyter", {})["outputs_hidden"] = code.metadata.collapsed = True
    if shown and not tags & {"hide-input", "hide-cell"}:
        return code
    if not code.source.startswith("%%"):  # JupyterLab shows a folded cell's first line.
        code.source = f"# Hidden code\n{code.source}"
    return fold(code)


def _runs_on(before: str, text: str) -> bool:
    """Whether two blocks share a cell. A link's target begins one, and a picture has its own."""
    if not ANCHOR.sub("", before).strip():
        return True
    return not (
        'src="data:' in before + text
        or before.endswith("</details>")
        or re.match(r"#|\*\*Question|<details|(> )?<a id", text)
    )


def cells_of(page: BeautifulSoup, origin: Origin) -> list[NotebookNode]:
    """A Markdown cell that has metadata stays whole. Any other is cut at headings and boxes."""
    markdown = Markdown(origin)
    cells: list[NotebookNode] = []
    metadata: dict[str, Any] = {}
    growing = False

    def write(text: str) -> None:
        nonlocal growing
        if text and growing and (metadata or _runs_on(cells[-1].source, text)):
            cells[-1].source += f"\n\n{text}"
        elif text:
            cells.append(v4.new_markdown_cell(text, metadata=from_dict(metadata)))
            growing = True

    for block in _blocks(page):
        if block.has_attr("data-cell"):
            source = origin.cells[int(str(block["data-cell"]))]
            metadata = source["metadata"] if source["kind"] == "markdown" else {}
            growing = False
            if source["kind"] == "code" and (code := _code(block, source)):
                cells.append(code)
        elif _is_cell(block):
            if not origin.cells:
                cells += (v4.new_code_cell(c.text.strip()) for c in block.select(".cell_input pre"))
                growing = False
            write("".join(map(anchor, [block, *block.select("figure")])))
            write(markdown.of(*block.select("figcaption")))
        else:
            write(markdown.of(block))
    return cells
