from base64 import b64decode
from xml.etree import ElementTree

from pokerlib.cards import PACK


def test_a_face_has_its_name_its_index_and_its_pips():
    for card in PACK:
        picture = ElementTree.fromstring(card._repr_html_().partition("><")[0] + "/>")
        assert picture.get("alt") == card.name
        face = ElementTree.fromstring(b64decode(picture.get("src").partition(",")[2]))
        assert face.findtext(".//{*}text") == card.rank.label
        pips = [each for each in face.findall("{*}use") if each.get("href") == "#p"]
        assert len(pips) == {11: 0, 12: 0, 13: 0, 14: 1}.get(card.rank, card.rank)
