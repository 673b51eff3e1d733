"""The chart of one pairing's cycles, beside those of other libraries."""

import io

from sextic.bench.figures import Figures
from sextic.bench.render.performance import label, peers

_OURS = {"Sextic, software": "software", "Sextic, accelerated": "accelerated"}


def svg(figures: Figures) -> str:
    import matplotlib.style  # slow to load
    from matplotlib.figure import Figure

    pairings = (key for key in figures["software"].rows if key.endswith(" pairing"))
    shown = {key: others for key in pairings if (others := peers(figures, key))}
    # The same text on every run, whatever the user's own style.
    with matplotlib.style.context(["default", {"svg.fonttype": "none", "svg.hashsalt": "sextic"}]):
        figure = Figure(figsize=(7.5, 5.2), layout="constrained")
        heights = [len(others) + len(_OURS) for others in shown.values()]
        panels = figure.subplots(len(shown), squeeze=False, sharex=True, height_ratios=heights)
        for (panel,), (key, others) in zip(panels, shown.items(), strict=True):
            ours = {bar: figures[name].rows[key]["cycles"] for bar, name in _OURS.items()}
            bars = sorted((others | ours).items(), key=lambda item: item[1])
            millions = [cycles / 1e6 for _, cycles in bars]
            colours = ["#1f6fb2" if name in ours else "#a8a8a8" for name, _ in bars]
            drawn = panel.barh([name for name, _ in bars], millions, color=colours)
            panel.bar_label(drawn, [f"{value:.3g}" for value in millions], padding=3)
            panel.set_title(label(key), loc="left", fontsize=10, fontweight="bold")
            panel.spines[["top", "right"]].set_visible(False)
        panels[-1][0].set_xlabel("millions of cycles; Sextic's are modelled or simulated")
        # The layout's last bits may differ between machines, and the clip paths are named by them.
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        for (panel,) in panels:
            left, bottom, width, height = (round(x, 3) for x in panel.get_position().bounds)
            panel.set_position((left, bottom, width, height))
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
