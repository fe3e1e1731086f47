"""Click through games at the model answer's tkinter table, with the engine playing alongside."""

import json
import random

import croupier
import kopecs
import table

from upcard import pot
from upcard.cards import parse_card

BUTTONS = {pot.DRAW: "Draw", pot.STOP: "Stop", pot.ACE_1: "Ace is 1", pot.ACE_11: "Ace is 11"}
rng, clicked, shuffled = random.Random(1), set(), kopecs.initStack


def click(label):
    for event in ("<Enter>", "<Button-1>", "<ButtonRelease-1>"):
        table.widgets[label].event_generate(event)
    window.update()
    clicked.add(label)


def enabled():
    labels = [*BUTTONS.values(), "New game"]
    return {label for label in labels if table.widgets[label]["state"] != "disabled"}


def texts():
    canvas = table.widgets["canvas"]
    return [canvas.itemcget(n, "text") for n in canvas.find_all() if canvas.type(n) == "text"]


def play(game):
    while game.to_act is not None:
        view = game.view(game.to_act)
        if game.to_act == 0:
            assert enabled() == {BUTTONS[action] for action in game.legal_actions}
            action = rng.choice(game.legal_actions)
            click(BUTTONS[action])
        elif view.phase == "ace":
            action = pot.ACE_11 if view.total <= 11 else pot.ACE_1
        else:
            totals = dict(zip(table.PLAYERS, view.totals, strict=True))
            action = pot.DRAW if croupier.drawByOthers("Croupier", totals) else pot.STOP
        game.apply(action)


random.seed(1)
window = table.makeWindow()
window.update()
victories = [0, 0]
for number in range(200):
    pile = shuffled(2)
    kopecs.initStack = lambda n, pile=pile: list(pile)
    click("New game")
    game = pot.Game(pot.Rules(), 2, [parse_card(card) for card in pile], first=number % 2)
    play(game)
    winners = game.result.winners
    for seat, name in enumerate(table.PLAYERS):
        victories[seat] += 1 / len(winners) if seat in winners else 0
        assert f"{name}: {game.view(0).totals[seat]}    (victories: {victories[seat]:g})" in texts()
        assert (name in texts()[-1]) == (seat in winners)
    assert enabled() == {"New game"}
print(json.dumps(sorted(clicked)))
