"""What the lessons show: widgets, charts and cards."""

from pokerlib.notebook import charts, diagrams
from pokerlib.notebook.designer import Designer
from pokerlib.notebook.lookup import show_lookup
from pokerlib.notebook.machine import Machine
from pokerlib.notebook.own_game import OwnGame, own_deals
from pokerlib.notebook.panel import Panel
from pokerlib.notebook.picture import Picture, new_chart, show, show_chart
from pokerlib.notebook.referee import Referee
from pokerlib.notebook.sampler import Sampler

__all__ = [
    "Designer",
    "Machine",
    "OwnGame",
    "Panel",
    "Picture",
    "Referee",
    "Sampler",
    "charts",
    "diagrams",
    "new_chart",
    "own_deals",
    "show",
    "show_chart",
    "show_lookup",
]
