import matplotlib.pyplot as plt
import pytest

from pokerlib.notebook import picture, show_chart


@pytest.mark.parametrize("given", ["figure", "axes", "both", "nothing"])
def test_a_chart_is_shown_once_with_its_alt_text(given, monkeypatch):
    shown = []
    monkeypatch.setattr(picture, "display", shown.append)
    plt.close("all")
    figure, axes = plt.subplots()
    show_chart({"figure": figure, "axes": axes, "both": (figure, axes)}.get(given), "Bars <b>")
    assert [picture.figure for picture in shown] == [figure]
    assert 'alt="Bars &lt;b&gt;"' in shown[0]._repr_html_()
    assert plt.get_fignums() == []


def test_alt_text_must_be_text():
    with pytest.raises(TypeError, match="alt must be words"):
        show_chart(None, None)
