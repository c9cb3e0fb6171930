"""Results as a labelled PNG or SVG. Importing this module imports matplotlib."""

import io
import logging
import textwrap
import warnings
from pathlib import Path
from typing import Any

from drawodds.base.errors import DrawoddsError, missing_extra
from drawodds.base.language import tr
from drawodds.base.saving import check_target, replace_file
from drawodds.base.text import printable, quote
from drawodds.results.types import Result
from drawodds.results.views import view_of

try:
    import matplotlib as mpl
    from matplotlib.figure import Figure
    from matplotlib.text import Text

    from drawodds.results.fonts import fonts_for
except ImportError:
    raise missing_extra(tr("a chart"), "plot") from None

_PLAIN_TEXT: Any = {"text.parse_math": False, "text.usetex": False, "svg.fonttype": "none"}


def check_plot_path(name: str) -> None:
    path = Path(name)
    if path.suffix.lower() not in (".png", ".svg"):
        raise DrawoddsError(tr("--plot writes a .png or .svg file, not {path}", path=quote(path)))
    check_target(path)


def make_figure(result: Result) -> tuple[Figure, str]:
    """The chart, and the characters in it that no font has."""
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    with mpl.rc_context(_PLAIN_TEXT), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(8, 4.8), dpi=150, layout="constrained")
        axes = figure.add_subplot()
        title, method = view_of(result).draw(axes, result)
        figure.suptitle("\n".join(textwrap.wrap(printable(title), 70, max_lines=3)))
        axes.set_title(printable(f"{result.setup.game}; {method}"), fontsize="small")
        axes.set_axisbelow(True)
        axes.spines[["top", "right"]].set_visible(False)
        if axes.get_legend_handles_labels()[1]:
            axes.legend(frameon=False, fontsize="small")
        return figure, _set_fonts(figure)


def save_plot(result: Result, name: str) -> list[str]:
    """Returns what the user should be told of the chart."""
    (figure, missing), image, path = make_figure(result), io.BytesIO(), Path(name)
    with mpl.rc_context(_PLAIN_TEXT), warnings.catch_warnings(action="ignore"):
        figure.savefig(image, format=path.suffix.lower()[1:])
    replace_file(path, image.getvalue())
    if missing and path.suffix.lower() == ".png":  # an SVG is drawn with its viewer's fonts
        return [
            tr(
                "no installed font has {missing}, so the chart shows boxes. Install one, such as "
                "Noto Sans CJK for Chinese, or plot to an .svg file.",
                missing=quote(missing),
            )
        ]
    return []


def _set_fonts(figure: Figure) -> str:
    """Returns the characters that no font has."""
    texts = figure.findobj(Text)
    families, missing = fonts_for("".join(text.get_text() for text in texts))
    for text in texts:
        text.set_fontfamily(families)
    return missing
