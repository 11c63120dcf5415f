import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokerlib import ANY_PAIR, JACKS_OR_BETTER, Category, PokerHand, Rank, Rules, odds
from pokerlib.house_rules import BonusPoker, DeucesWild
from pokerlib.notebook import Designer, Machine, Panel, Referee, Sampler
from pokerlib.notebook.number_box import NumberBox
from support import text_of


def shown(panel):
    return text_of(" ".join(child.value for child in panel.children[1:] if hasattr(child, "value")))


def play(machine, *places):
    machine.deal_button.click()
    for place in places:
        machine.cards[place].value = True
    machine.draw_button.click()


def test_a_round_discards_the_marked_cards_and_pays():
    machine = Machine(seed=2)
    play(machine, 0, 3)
    row = machine.history.loc[1]
    dealt, final = PokerHand(row["dealt"]), PokerHand(row["final"])
    assert set(dealt) - set(final) == {dealt[0], dealt[3]}
    assert machine.balance == row["balance"] == 99 + ANY_PAIR.payout(final)
    assert not any(button.value for button in machine.cards)


@pytest.mark.parametrize(("rules", "limit"), [(ANY_PAIR, 3), (Rules({}, max_discards=1), 1)])
def test_the_limit_is_enforced_and_explained(rules, limit):
    machine = Machine(rules)
    machine.deal_button.click()
    for button in machine.cards:
        button.value = True
    assert [button.description.split()[1] for button in machine.cards] == ["DISCARD"] * limit + [
        "KEEP"
    ] * (5 - limit)
    assert f"The limit is {limit} discard" in shown(machine)


@settings(max_examples=15)
@given(st.lists(st.integers(0, 7), max_size=40))
def test_no_clicking_costs_more_than_one_token_a_round(clicks):
    machine = Machine(JACKS_OR_BETTER, seed=1)
    buttons = [machine.deal_button, machine.draw_button, machine.hint_button]
    rounds, choosing = 0, False
    for click in clicks:
        if click < 3:
            buttons[click].click()
            rounds += click == 0 and not choosing
            choosing = {0: True, 1: False}.get(click, choosing)
        else:
            machine.cards[click - 3].value ^= True
    assert machine.balance == 100 - rounds + machine.history["payout"].sum()


def test_two_machines_share_nothing_and_a_seed_repeats():
    one, two = Machine(seed=3), Machine(seed=3)
    play(one, 1)
    assert (two.balance, len(two.history)) == (100, 0)
    play(two, 1)
    assert one.history.equals(two.history)


def test_running_out_of_tokens():
    machine = Machine(Rules({}), tokens=1)
    play(machine)
    assert (machine.balance, machine.deal_button.disabled) == (0, True)
    assert "out of tokens" in shown(machine)
    assert "Press Deal" not in shown(machine)


def test_a_hint_outlasts_a_click_and_goes_with_the_draw():
    machine = Machine(seed=5)
    machine.coach_switch.value = True
    machine.deal_button.click()
    machine.hint_button.click()
    machine.cards[0].value = True
    assert "Hint: " in shown(machine)
    machine.draw_button.click()
    assert "Hint: " not in shown(machine)


def test_a_callback_s_error_is_shown_and_reaches_the_tests(widget_errors):
    panel = Panel()
    panel.button("Go", lambda: 1 / 0).click()
    assert "ZeroDivisionError" in shown(panel)
    assert isinstance(widget_errors.pop(), ZeroDivisionError)


def test_the_coach_is_off_at_first_and_then_separates_luck_from_skill():
    machine = Machine(seed=6)
    for _ in range(5):
        play(machine)
    assert "worth" not in shown(machine)
    machine.coach_switch.value = True
    history = machine.history
    best = sum(odds.rank_holds(dealt)["expected_payout"][0] for dealt in history["dealt"])
    won = history["payout"].sum()  # Standing pat leaves nothing to luck.
    expected = {"won": won, "expected": won, "luck": 0, "lost to mistakes": float(best - won)}
    assert machine.ledger == pytest.approx(expected)
    assert f"lost to mistakes: {float(best - won):.2f}" in shown(machine)


def test_the_referee_judges_typed_hands_and_explains_bad_ones(widget_errors):
    referee = Referee(seed=1)
    referee.boxes[0].value, referee.boxes[1].value = "jd jh js 5c 5d", "9♦9♥9♠K♣K♦"
    assert referee.result.winners == (1, 2)
    referee.tie_break.value = True
    assert "Jack beats Nine" in shown(referee)
    referee.boxes[1].value = "<b>"
    assert referee.result is None
    assert "&lt;b&gt;&#x27; is not a card" in referee.notice.value
    referee.boxes[1].value = " "
    assert shown(referee) == "Player 2 has no cards. Type five, such as 2H 6D 9D 9S AD."
    referee.boxes[1].value = "JH 2C 3C 4C 9S"
    assert referee.result.winners == (1,)
    assert "Both hands hold JH" in shown(referee)
    referee.deal_button.click()
    assert referee.result is not None
    assert referee.notice.value == ""
    assert len(widget_errors) == 2
    widget_errors.clear()


def test_the_sampler_follows_its_dials():
    sampler = Sampler(seed=1)
    sampler.size.value, sampler.seed.value = 1000, 9
    run = odds.simulate_play(1000, odds.solve().strategy, seed=9)
    assert f"ends at {run.mean:.3f}" in sampler.picture.alt
    sampler.view.value = "Categories"
    assert sampler.picture.alt.startswith("1,000 deals")


def test_the_sampler_shows_no_old_chart_under_new_settings(widget_errors, monkeypatch):
    sampler = Sampler()
    sampler.seed.value = "-1"
    assert shown(sampler) == str(widget_errors.pop())
    assert shown(sampler) == "Seed: type a whole number, 0 or more, not -1."

    def stopped(*_, **__):
        assert shown(sampler) == "Working…"
        raise KeyboardInterrupt

    sampler.seed.value = 2
    monkeypatch.setattr(odds, "simulate_play", stopped)
    sampler.size.value = 1_000_000
    assert shown(sampler) == "Stopped before it had finished."


@pytest.mark.parametrize("typed", ["1000", " 1000 ", "1,000", "1000.0", "+1000", "01000"])
def test_a_number_box_reads_a_number_as_people_type_it(typed):
    box = NumberBox(0)
    box.set_state({"value": typed})
    assert (box.number(), box.get_state()["value"]) == (1000, typed)


@pytest.mark.parametrize("typed", ["1.5", "2,9", "1.000", "", "1e3", "-1", "ten", "9" * 5000])
def test_a_number_box_guesses_nothing(typed):
    box = NumberBox(0, description="Pair")
    box.set_state({"value": typed})
    with pytest.raises(ValueError, match=r"^Pair: (type a whole number|the limit is)"):
        box.number()


def test_the_designer_s_figure_agrees_with_its_words():
    designer = Designer(Rules({**JACKS_OR_BETTER.pays, Category.ROYAL_FLUSH: 558}, Rank.JACK, 5))
    assert re.match(r"Return 99.00+[1-9]%, .* Too generous", shown(designer))


def test_the_designer_follows_its_controls(widget_errors):
    designer = Designer()
    assert "Return 128.41%, variance 4.64. Too generous" in shown(designer)
    designer.lowest_pair.value, designer.max_discards.value = Rank.JACK, 5
    assert "Return 98.37%, variance 4.93. On target" in shown(designer)
    designer.pays[Category.FLUSH].value = -1
    assert shown(designer) == str(widget_errors.pop())
    assert shown(designer) == "Flush: type a whole number, 0 or more, not -1."
    with pytest.raises(ValueError, match="Flush: type a whole number"):
        odds.solve(designer.rules)
    designer.pays[Category.FLUSH].value = 6
    assert designer.rules == Rules(ANY_PAIR.pays, Rank.JACK, 5)


def test_the_designer_keeps_a_house_rule():
    designer = Designer(BonusPoker())
    assert "Return 99.17%" in shown(designer)
    designer.pays[Category.FULL_HOUSE].value = 7
    assert designer.rules.payout("AS AH AD AC 9S") == 80
    assert "Return 98.01%" in shown(designer)


def test_a_house_rule_s_machine_marks_wild_cards_and_lights_its_own_lines():
    rules = DeucesWild()
    machine, raised = Machine(rules, seed=1), 0
    assert "Four Deuces 200" in shown(machine)
    for number in range(1, 21):
        play(machine)
        row = machine.history.loc[number]
        hand = PokerHand(row["final"])
        assert ["wild" in each.description for each in machine.cards] == [c.rank == 2 for c in hand]
        assert (row["category"], row["payout"]) == (rules.pay_line(hand), rules.payout(hand))
        assert (f"► {row['category']} {row['payout']}" in shown(machine)) == (row["payout"] > 0)
        raised += row["payout"] > 0 and row["category"] != str(hand.evaluate())
    assert raised


def test_a_house_rule_that_fails_in_play_costs_no_token(widget_errors):
    first = Machine(seed=2)
    play(first)
    unlucky = PokerHand(first.history.loc[1, "final"])

    class Faulty(Rules):
        def payout(self, hand):
            return -1 if set(hand) == set(unlucky) else super().payout(hand)

    machine = Machine(Faulty(ANY_PAIR.pays), seed=2)
    play(machine)
    assert f"gave -1 for the hand {unlucky}" in str(widget_errors.pop())
    assert (machine.balance, machine.deal_button.disabled) == (100, False)
    play(machine)
    assert len(machine.history) == 1
