import re

from playwright.sync_api import expect

from pokerlib import ANY_PAIR, Category, PokerHand, odds
from pokerlib.notebook.coach import in_symbols


def button(machine, name):
    return machine.get_by_role("button", name=name, exact=True)


def hand_on(machine, last_word):
    """The cards on the buttons, once all five say one of these words."""
    cards = machine.locator(".poker-cards button")
    expect(cards).to_have_text([re.compile(last_word)] * 5)
    return PokerHand(text.split()[0] for text in cards.all_inner_texts())


def test_the_command_lands_on_lesson_0(browser, address):
    page = browser.new_page()
    page.goto(address.format(""))
    expect(page.get_by_role("heading", name="0. Start here")).to_be_visible()
    page.close()


def test_lesson_4_discards_by_clicking_and_pays(open_lesson):
    machine = open_lesson("04_video_poker.ipynb").output_of("Machine(ANY_PAIR")
    cards, balance, wins = machine.locator(".poker-cards button"), 100, 0
    for _ in range(3):
        button(machine, "Deal").dblclick()
        dealt = hand_on(machine, "KEEP")
        for place in range(4):
            cards.nth(place).click()
        expect(machine.get_by_role("status")).to_contain_text("The limit is 3 discards")
        expect(cards).to_contain_text(["DISCARD"] * 3 + ["KEEP"] * 2)
        button(machine, "Draw").dblclick()
        final = hand_on(machine, "kept|new")
        assert set(final) & set(dealt) == set(dealt.cards[3:])

        payout = ANY_PAIR.payout(final)
        balance, wins = balance - 1 + payout, wins + bool(payout)
        expect(machine.locator(".poker-balance")).to_have_text(f"{balance} tokens")
        expect(machine.get_by_role("status")).to_contain_text(f"win {payout}" if payout else "lose")
        lit = [f"► {final.evaluate()} {payout}"] if payout else []
        expect(machine.locator(".poker-lit")).to_have_text(lit)
    assert wins > 0


def test_a_round_by_keyboard_alone(open_lesson):
    lesson = open_lesson("00_start_here.ipynb")
    machine, keys = lesson.output_of("Machine("), lesson.page.keyboard
    expect(button(machine, "Deal")).to_be_visible()

    def tab_to(target, key="Tab"):
        for _ in range(25):
            if target.evaluate("element => element == document.activeElement"):
                return
            keys.press(key)
        raise AssertionError("Tab never reaches it.")

    lesson.select("Machine(")
    tab_to(button(machine, "Deal"))
    keys.press("Enter")
    dealt, cards = hand_on(machine, "KEEP"), machine.locator(".poker-cards button")
    keys.press("Enter")  # One too many, which must discard nothing.
    tab_to(cards.first, "Shift+Tab")
    keys.press("Space")
    keys.press("Tab")
    keys.press("Enter")
    expect(cards).to_contain_text(["DISCARD"] * 2 + ["KEEP"] * 3)
    tab_to(button(machine, "Draw"))
    keys.press("Space")
    assert set(hand_on(machine, "kept|new")) & set(dealt) == set(dealt.cards[2:])
    tab_to(button(machine, "Deal"), "Shift+Tab")
    keys.press("Space")
    assert hand_on(machine, "KEEP") != dealt


def test_the_coach_and_the_designer(open_lesson):
    lesson = open_lesson("06_exact_odds.ipynb")
    machine = lesson.output_of("Machine(seed")
    button(machine, "Deal").click()
    dealt = hand_on(machine, "KEEP")
    best = odds.rank_holds(dealt).iloc[0]
    expect(button(machine, "Hint")).to_be_disabled()
    place = button(machine, "Draw").bounding_box()
    machine.get_by_label("Coach").check()
    button(machine, "Hint").click()
    assert button(machine, "Draw").bounding_box()["x"] == place["x"]
    hint = f"Hint: discard {in_symbols(card for card in dealt if card not in best['hold'])}"
    for word in ("DISCARD", "KEEP"):
        machine.locator(".poker-cards button").first.click()
        expect(machine.locator(".poker-cards button").first).to_contain_text(word)
        expect(machine.locator(".poker-coach")).to_contain_text(hint)
    button(machine, "Draw").click()
    lost = float(best["expected_payout"] - ANY_PAIR.payout(dealt))
    assert lost > 0
    expect(machine.locator(".poker-coach")).to_contain_text(f"lost to mistakes: {lost:.2f}")

    designer = lesson.output_of("Designer(ANY_PAIR")
    expect(designer.get_by_role("status")).to_contain_text("128.41%")
    designer.get_by_label("Lowest pair").select_option("Jack")
    designer.get_by_label("Discard limit").select_option("5")
    expect(designer.get_by_role("status")).to_contain_text("98.37%, variance 4.93. On target")
    designer.get_by_label(str(Category.ROYAL_FLUSH)).fill("800")
    expect(designer.get_by_role("status")).to_contain_text("99.54%, variance 19.51")
    expect(designer.get_by_role("img")).to_have_attribute("alt", re.compile("bring back 99.5"))
    assert designer.get_by_role("img").bounding_box()["width"] > 600
