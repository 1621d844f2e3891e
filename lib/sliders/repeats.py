"""Recognise a line or a text that is as it was in an earlier state, so as to draw it only once.

Every attribute is compared, except those listed here. So one that matplotlib adds or renames can
cost a second drawing, but cannot leave an old one in place.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import BoxStyle, FancyBboxPatch
from matplotlib.text import Text
from matplotlib.transforms import BboxBase, Transform

_UNSEEN = {"_stale", "stale_callback", "_callbacks", "_remove_method", "_axes", "_parent_figure"}
# What drawing works out from the other attributes.
_IGNORED: dict[type, set[str]] = {
    Line2D: _UNSEEN | {"_x", "_y", "_xy", "_path", "_transformed_path", "_invalidx", "_invalidy"},
    Text: _UNSEEN | {"_renderer"},
    FancyBboxPatch: _UNSEEN | {"_x", "_y", "_width", "_height", "_transform", "_mutation_scale"},
    **{kind: set() for kind in (FontProperties, *BoxStyle.get_styles().values())},
}
_PLAIN = {type(None), bool, int, float, str, np.float64}


def _frozen(value: Any) -> Any:
    """A copy that later changes do not reach. Raises TypeError where there is no sure one."""
    if (ignored := _IGNORED.get(type(value))) is not None:
        kept = [each for name, each in vars(value).items() if name not in ignored]
        return type(value), _frozen(kept)
    if type(value) in (list, tuple):
        return tuple([each if type(each) in _PLAIN else _frozen(each) for each in value])
    if isinstance(value, (str, np.number, np.bool_, MarkerStyle)):
        return value
    if type(value) is np.ndarray and not value.dtype.hasobject:
        return value.shape, value.dtype, value.tobytes()
    if isinstance(value, Transform):
        return id(value), value.get_affine().get_matrix().tobytes()
    if isinstance(value, BboxBase):
        return value.get_points().tobytes()
    raise TypeError(type(value))


def appearance(artist: Artist) -> Hashable:
    """A value that is the same at two times only if the artist is. None if that cannot be told."""
    try:
        return _frozen(artist) if type(artist) in (Line2D, Text) else None
    except TypeError:
        return None
