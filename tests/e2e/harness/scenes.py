"""Small pieces of play that tests of the launcher use to have something at stake."""


def purse(player):
    """(coins, held), as GMCP last told them."""
    vitals = player.latest("Char.Vitals")
    return vitals["coins"], vitals["held"]


def give(giver, taker, amount):
    expected = purse(taker)[0] + amount, purse(giver)[0] - amount
    giver.send(f"give {amount} coins to {taker.name}")
    for player, coins in zip((taker, giver), expected, strict=True):
        player.wait_for("Char.Vitals", lambda vitals, coins=coins: vitals["coins"] == coins)


def begin_game(host, guest):
    """Begin one round of Outside the Bank, which holds 24 coins of each. Returns its id."""
    host.send("play bank rounds=1")
    game = host.wait_for("Game.State", lambda state: not state["over"])["id"]
    guest.send(f"join {host.name}")
    host.wait_for("Game.State", lambda state: len(state["players"]) == 2)
    host.send("begin")
    host.wait_for("Game.State", lambda state: state["turn"] == host.name)
    return game


def finish_game(host, guest):
    """Make the two throws of that game. Returns the final stacks."""
    host.send("roll")
    guest.wait_for("Game.State", lambda state: state["turn"] == guest.name)
    guest.send("roll")
    return guest.wait_for("Game.State", lambda state: state["over"])["stacks"]


def agree_wager(maker, taker):
    """A wager of 20 coins that stays open until one of them concedes."""
    held = purse(taker)[1]
    maker.send(f"wager {taker.name} 20 that it rains tomorrow")
    taker.expect(r"it\s+rains\s+tomorrow")
    taker.send("accept")
    taker.wait_for("Char.Vitals", lambda vitals: vitals["held"] == held + 20)
