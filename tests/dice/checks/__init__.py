import dice
from classroom import RENDERERS, Renderer, load_course

RENDERERS[dice.Die] = Renderer(dice.Die, small_html=lambda die: f"<b>{die}</b>")
COURSE = load_course(__name__, dice)
