"""The voice of Outside the Bank."""

from world.narration.charts import Row, chart, seat_row
from world.narration.phrases import GAME_OVER, hint, mean_coins, percent, rolls_total, total
from world.narration.script import script_beside
from world.narration.voice import Events, Names, Voice
from world.rules.games.bank import GAME, Attempted, Bank, Marked
from world.rules.odds.bank import prospects
from world.text import Kind, Line, coins, counted, strong, typed

SCRIPT = script_beside(__file__)
HARDEST = 12


def opening(view: Bank, names: Names) -> list[Line]:
    return [
        SCRIPT.scene(names),
        Line(
            f"The game is {counted(view.rounds, 'round')}, with {coins(view.stacks[0])} each. "
            f"{names[view.mark]} is the first mark, and {names[view.thief]} the thief."
        ),
    ]


def narrate(events: Events, names: Names, salt: int) -> list[Line]:
    lines = []
    for event in events:
        match event:
            case Marked():
                lines += _mark(event, names, salt // 2)  # A round is two moves.
            case Attempted():
                lines += _attempt(event, names, salt // 2)
    return lines


def _mark(marked: Marked, names: Names, salt: int) -> list[Line]:
    level = marked.difficulty
    raised = f", which counts as {level}" if total(marked) < level else ""
    purse = "easy" if level <= 5 else "middling" if level <= 8 else "hard"
    beat = f"{names[marked.thief]} has that to beat, in round {marked.round} of {marked.rounds}"
    return [
        Line(f"{rolls_total(marked, names)}{raised}. {beat}.", Kind.DICE),
        SCRIPT.colour(purse, salt, names[marked.seat]),
    ]


def _attempt(attempt: Attempted, names: Names, salt: int) -> list[Line]:
    thief, mark, level = names[attempt.seat], names[attempt.mark], attempt.difficulty
    verdict = {
        "stole": f"above {level}: {strong('a clean lift')}",
        "arrested": f"exactly the difficulty: {strong('arrested')}",
        "caught": f"doubles below {level}: {strong('caught')}",
        "nothing": f"below {level}: no harm done",
    }[attempt.result]
    lines = [
        Line(f"{rolls_total(attempt, names)}, {verdict}.", Kind.DICE),
        SCRIPT.colour(attempt.result, salt, thief, mark),
    ]
    if attempt.result == "stole":
        lines.append(Line(f"{thief} takes {coins(attempt.coins)} from {mark}.", Kind.COINS))
    elif attempt.coins:
        lines.append(Line(f"{thief} pays {mark} {coins(attempt.coins)}.", Kind.COINS))
    return lines


def prompt(view: Bank, seat: int, names: Names) -> list[Line]:
    level, roll = view.difficulty, typed("roll")
    if level is None:
        thief = names[view.thief]
        return [hint(f"You are the mark. Type {roll} to set the number that {thief} must beat.")]
    prize = f"Above {level} steals {coins(level * view.stake)}"
    if level == HARDEST:
        prize = f"Nothing beats {level}, so hope to slip away"
    risk = f"Exactly {level} costs you {2 * level * view.stake}, and doubles below it a small fine"
    return [hint(f"You are the thief. {prize}. {risk}. Type {roll}.")]


def board(view: Bank, seat: int | None, names: Names) -> list[Line]:
    def row(player: int) -> Row:
        stack, role = view.stacks[player], "mark" if player == view.mark else "thief"
        says = f"is the {role}, with {coins(stack)}"
        return seat_row(names[player], (stack, role), says, to_move=player == view.turn)

    if view.turn is None:
        headline = "The bank has shut for the day."
    else:
        level = view.difficulty or "not yet set"
        headline = f"Round {view.round} of {view.rounds}. The difficulty is {level}."
    return [Line(headline), *chart(("Player", "Stack", "Role"), [row(0), row(1)])]


def odds(view: Bank, seat: int | None, names: Names) -> list[Line]:
    if view.turn is None:
        return [GAME_OVER]
    thief, outlook = names[view.thief], prospects(view)
    when = f"Against {view.difficulty}" if view.difficulty else "Before the mark has thrown"
    change = f"{'loses' if outlook.gain < 0 else 'gains'} {mean_coins(abs(outlook.gain))}"
    results = {
        "steals": percent(outlook.stole),
        "is arrested": percent(outlook.arrested),
        "is caught": percent(outlook.caught),
        "gets nothing": percent(outlook.nothing),
    }
    rows = [Row(cells, f"{thief} {cells[0]} {cells[1]} of the time.") for cells in results.items()]
    return [Line(f"{when}, {thief} {change} on average."), *chart(("The thief", "Chance"), rows)]


VOICE = Voice(
    pitch=SCRIPT.pitch,
    lesson=SCRIPT.lesson(GAME),
    opening=opening,
    narrate=narrate,
    prompt=prompt,
    board=board,
    odds=odds,
)
