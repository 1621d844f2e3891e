"""Hand figures and computed numbers to a page, for `{glue:figure}` and `{glue:text}`."""

import sys
from base64 import b64encode
from io import BytesIO
from numbers import Integral

from IPython.display import HTML
from matplotlib.figure import Figure
from myst_nb import glue

from lib.figures.picture import Panels, described, listed
from lib.figures.style import DPI
from lib.figures.svg import to_svg
from lib.figures.text import fixed, number
from lib.mode import building

# Gluing loads jsonschema, which would spend over a second of every page's build on this optional
# parser of web addresses. This marks it as absent, in the build's kernels only.
if building():
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def _png(figure: Figure) -> str:
    png = BytesIO()
    figure.patch.set_visible(True)
    figure.savefig(png, format="png", dpi=2 * DPI, bbox_inches=figure.bbox_inches.padded(0.08))
    data, width = b64encode(png.getvalue()).decode(), round(0.95 * figure.bbox.width)
    return f'<img src="data:image/png;base64,{data}" width="{width}">'


def glue_figure(name: str, panels: Panels, alt: str) -> None:
    """Glue inline SVG for the site, with PNG copies that the build moves into the notebook."""
    figures = listed(panels)
    drawn = described([to_svg(figure) for figure in figures], alt)
    copies = "".join(_png(figure) for figure in figures)
    glue(name, HTML(f'{drawn}<template class="copies">{copies}</template>'), display=False)


def glue_numbers(**values: float | str) -> None:
    """Glue each value under its keyword: floats to three decimals, integers and text unchanged."""
    for name, value in values.items():
        if not isinstance(value, str):
            value = fixed(int(value), 0) if isinstance(value, Integral) else number(value)
        glue(name, str(value), display=False)
