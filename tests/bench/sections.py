"""The measures. Each prints its figures and yields its verdicts."""

from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import repeat
from statistics import fmean, median
from typing import NamedTuple

from tests.bench import scripts
from tests.bench.crowd import Audience, Crowd, Failure, order
from tests.bench.meter import (
    Verdict,
    alternate,
    cpu_seconds,
    measure,
    percentile,
    tabulate,
    timed,
)
from tests.bench.servers import tinymux
from tests.bench.servers.elanthia import Elanthia
from tests.bench.servers.stock import Stock

FEW = 96
PACE = 2  # Seconds between one player's commands in an evening.
WARM_UP = 10  # Seconds for an evening's games to begin.
STEADY_RATE = 100  # Commands a second that every server keeps up with.
STORM = 50
SCALING = 1.5


class House(NamedTuple):
    """A running server, and its players."""

    server: object
    crowd: Crowd
    rooms: list

    @property
    def players(self):
        return [player for room in self.rooms for player in room]

    def flat_out(self, seconds, audiences=()):
        work = partial(self.crowd.flat_out, self.players, seconds)
        return measure(self.server, self.crowd, work, audiences)

    def paced(self, seconds, audiences=(), every=PACE, extra=()):
        work = partial(self.crowd.paced, self.players, seconds, every, extra)
        return measure(self.server, self.crowd, work, audiences)

    def roll(self, pace):
        """Have everybody roll, at the pace of one of the two methods above."""
        scripts.set_repeating(self.players, self.server.roll)
        run = pace(audiences=[Audience(room, self.server.ROLLED) for room in self.rooms])
        sizes = {player: len(room) for room in self.rooms for player in room}
        due = self.server.LINES_A_ROLL * sum(sizes[answer.player] for answer in run.answers)
        if run.figures.lines != due:
            raise Failure(f"{self.server.label} sent {run.figures.lines} lines of {due}.")
        return run

    def roll_flat_out(self, seconds):
        return self.roll(partial(self.flat_out, seconds))

    def roll_paced(self, seconds, every):
        return self.roll(partial(self.paced, seconds, every=every))

    def begin_evening(self):
        audiences = scripts.set_evening(self.rooms)
        self.crowd.paced(self.players, WARM_UP, PACE)
        self.crowd.check()
        return audiences


@contextmanager
def house(server, players):
    with server, Crowd(server.port) as crowd:
        server.start()
        yield House(server, crowd, server.seat(crowd, players))


def rolls(options):
    """Free rolls, each heard by 8."""
    kinds = [Elanthia, Stock] + [tinymux.TinyMux] * tinymux.INSTALLER.exists()
    with ExitStack() as stack:
        trials = {}
        for kind in kinds:
            each = stack.enter_context(house(kind(options.cache), FEW))
            each.roll_flat_out(1)
            trials[kind.label] = partial(each.roll_flat_out, options.seconds)
            steadily = partial(each.roll_paced, options.seconds, FEW / STEADY_RATE)
            trials[f"{kind.label}, {STEADY_RATE} a second"] = steadily
        figures = tabulate(alternate(trials, options.repeats))
    ours, stock = figures[Elanthia.label], figures[Stock.label]
    yield Verdict("CPU for a roll", ours.cpu, stock.cpu / 8, "ms", "1/8 of stock's")


def moves(options):
    """Durable game moves, each heard by 8."""
    with house(Elanthia(options.cache), FEW) as ours, house(Stock(options.cache), FEW) as stock:
        audiences = scripts.set_long_games(ours.crowd, ours.rooms)
        stock.roll_flat_out(1)
        trials = {
            "a move": partial(ours.flat_out, options.seconds, audiences),
            "stock's roll": partial(stock.roll_flat_out, options.seconds),
        }
        move, roll = tabulate(alternate(trials, options.repeats)).values()
    yield Verdict("CPU for a move", move.cpu, roll.cpu / 4, "ms", "1/4 of stock's roll")


def evening(options):
    """A mixed evening for 500 players, against rolls alone on stock."""
    seconds = 10 * options.seconds  # Stock cannot keep up, so its waits grow with this.
    with house(Stock(options.cache), 500) as stock, house(Elanthia(options.cache), 500) as ours:
        audiences = ours.begin_evening()
        trials = {
            "mixed evening": partial(ours.paced, seconds, audiences),
            "stock's rolls": partial(stock.roll_paced, seconds, PACE),
        }
        mixed, rolled = tabulate(alternate(trials, options.repeats)).values()
    yield Verdict("p99 with 500 players", mixed.p99, rolled.p99 / 100, "ms", "1/100 of stock's")
    yield Verdict("p99 with 500 players", mixed.p99, 25, "ms", "the aim")


def full(options):
    """A mixed evening for a full house."""
    seconds = 4 * options.seconds * options.repeats
    with house(Elanthia(options.cache), options.players) as ours:
        run = ours.paced(seconds, ours.begin_evening())
    tabulate({f"{options.players:,} players": [run]})
    thirds = [[a for a in run.answers if int(3 * a.due / seconds) == n] for n in range(3)]
    first, middle, last = (percentile(third, 0.5) for third in thirds)
    print(f"  p50 in each third of the run: {first:.1f}, {middle:.1f} and {last:.1f} ms")
    # A server that fell behind by even 1 command in 500 would add more than this.
    yield Verdict("growth of the queue", last - first, seconds, "ms", "0.1% of the run")
    yield Verdict("memory of a full house, as RSS", run.figures.rss, 300, "MB")


def logins(options):
    """50 passwords at once, during a mixed evening for 500."""

    def storm(first):
        arrivals = ours.crowd.connect(range(first, first + STORM))
        scripts.set_repeating(arrivals, ours.server.log_in)
        run = ours.paced(2 * options.seconds, audiences, extra=[(1, each) for each in arrivals])
        took = max(answer.wait for answer in run.answers if answer.player in arrivals)
        others = [a for a in run.answers if a.player not in arrivals and 1 <= a.due <= 1 + took]
        print(
            f"  all in after {took:.1f} s; others' p99 meanwhile {percentile(others, 0.99):.1f} ms"
        )
        return percentile(others, 0.99)

    with house(Elanthia(options.cache), 500) as ours:
        audiences = ours.begin_evening()
        worst = max(storm(504 + STORM * rush) for rush in range(options.repeats))
    yield Verdict("others' p99 in the worst rush of logins", worst, 100, "ms")


def _start_and_reload(make_server):
    """Seconds from each launcher command until a player's roll is answered."""
    with make_server() as server, Crowd(server.port) as crowd:

        def start():
            server.start()
            [[player]] = server.seat(crowd, 1)
            crowd.perform({player: [server.roll(player)]})

        def reload():
            server.reload()
            crowd.perform({player: [server.roll(player)] for player in crowd.players})

        return timed(start), timed(reload)


def _time_starts(makers, repeats):
    trials = {label: partial(_start_and_reload, maker) for label, maker in makers.items()}
    medians = []
    for label, times in alternate(trials, repeats).items():
        medians.append([median(column) for column in zip(*times, strict=True)])
        print(f"  {label}: start {medians[-1][0]:.2f} s, reload {medians[-1][1]:.2f} s")
    return medians


def start(options):
    """A warm start, and a reload."""
    makers = {kind.label: partial(kind, options.cache) for kind in (Elanthia, Stock)}
    ours, stock = _time_starts(makers, options.repeats)
    for what, mine, theirs in zip(("warm start", "reload"), ours, stock, strict=True):
        yield Verdict(what, mine, theirs / 3, "s", "1/3 of stock's")


def _scaling(what, trials, repeats):
    small, large = tabulate(alternate(trials, repeats)).values()
    growth = max(large.cpu / small.cpu, small.rate / large.rate)
    return Verdict(what, growth, SCALING, "times the CPU or time, whichever is worse")


def ledger(options):
    """1,000,000 ledger rows against 100,000."""
    makers = {f"{rows:,} rows": partial(Elanthia, options.cache, rows) for rows in (10**5, 10**6)}
    seconds, answers = options.seconds / 3, {"purse": "holds", "top": "Best", "history": "verify"}
    with ExitStack() as stack:
        houses = {size: stack.enter_context(house(make(), FEW)) for size, make in makers.items()}
        for command, answer in answers.items():
            trials = {}
            for size, each in houses.items():
                for player in each.players:
                    player.script = repeat(order(command, answer))
                trials[f"{command}, {size}"] = partial(each.flat_out, seconds)
            yield _scaling(f"{command} with 10 times the ledger", trials, options.repeats)
        trials = {
            f"a move, {size}": partial(
                each.flat_out, seconds, scripts.set_long_games(each.crowd, each.rooms)
            )
            for size, each in houses.items()
        }
        yield _scaling("a move with 10 times the ledger", trials, options.repeats)
    (small, _), (large, _) = _time_starts(makers, options.repeats)
    yield Verdict("start-up with 10 times the ledger", large / small, SCALING, "times")


def games(options):
    """1,000 open games against 100."""

    def idle(each):
        before = cpu_seconds(each.server)
        each.crowd.listen(options.seconds / 2)
        return 1000 * (cpu_seconds(each.server) - before) / (options.seconds / 2)

    tables, moving, idling = FEW // 8, {}, {}
    with ExitStack() as stack:
        for count in (100, 1000):
            each = stack.enter_context(house(Elanthia(options.cache), FEW + count - tables))
            scripts.leave_games_waiting(each.crowd, each.players[FEW:])
            busy = each._replace(rooms=each.rooms[:tables])
            audiences = scripts.set_long_games(busy.crowd, busy.rooms)
            moving[f"a move, {count:,} games"] = partial(busy.flat_out, options.seconds, audiences)
            idling[count] = partial(idle, each)
        yield _scaling("a move with 10 times the games", moving, options.repeats)
        few, many = map(median, alternate(idling, options.repeats).values())
    print(f"  idle: {few:.1f} ms of CPU a second with 100 games, and {many:.1f} with 1,000")
    yield Verdict("the idle clock with 10 times the games", many / few, SCALING, "times")


def soak(options):
    """20 minutes of a mixed evening for a full house. Run only when named."""
    sizes = []
    with house(Elanthia(options.cache), options.players) as ours:
        audiences = ours.begin_evening()
        for minute in range(1, 21):
            figures = ours.paced(60, audiences).figures
            sizes.append(figures.rss)
            print(f"  minute {minute:2}: {sizes[-1]:.1f} MB RSS, p99 {figures.p99:.1f} ms")
    growth = 100 * (fmean(sizes[-3:]) / fmean(sizes[5:8]) - 1)
    yield Verdict("growth of memory from minutes 6-8 to 18-20", growth, 2, "%")


USUAL = (rolls, moves, evening, full, logins, start, ledger, games)
BY_NAME = {section.__name__: section for section in (*USUAL, soak)}
