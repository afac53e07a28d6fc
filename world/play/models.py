"""What is stored of players and their play. Times are Unix times."""

from django.db import models


class Player(models.Model):
    """Anybody with a purse. Names never change, so a name is the key everywhere."""

    name = models.CharField(primary_key=True, max_length=20)
    folded = models.CharField(max_length=20, unique=True)
    regular = models.BooleanField(default=False)

    room = models.CharField(max_length=40, default="")  # Where they last logged out.
    tavern = models.CharField(max_length=40, default="")  # Where a back room lets them out.
    left_at = models.FloatField(default=0)
    resume = models.CharField(max_length=64, default="")  # The hash of the browser's token.

    description = models.TextField(default="")
    pose = models.TextField(default="")
    table = models.CharField(max_length=60, default="")
    following = models.CharField(max_length=20, default="")
    watching = models.BigIntegerField(default=0)
    dice = models.BigIntegerField(default=0)  # The object id of the set in hand.
    hidden = models.JSONField(default=dict)  # The latest hidden throw, until it is revealed.

    screenreader = models.BooleanField(null=True)
    colour = models.BooleanField(null=True)
    brief = models.BooleanField(default=False)
    chat = models.BooleanField(default=True)
    ignoring = models.JSONField(default=list)
    lesson = models.SmallIntegerField(default=0)

    days_played = models.IntegerField(default=0)
    last_day_played = models.IntegerField(default=0)
    drawn = models.BigIntegerField(default=0)  # Wages or refills, on the day of `drawn_at`.
    drawn_at = models.FloatField(default=0)

    staff = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    muted_until = models.FloatField(default=0)


class Status(models.TextChoices):
    OPEN = "open"
    SETTLED = "settled"
    VOID = "void"


class Stored(models.Model):
    """A frozen struct, kept as JSON in a numbered format."""

    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN, db_index=True)
    format = models.SmallIntegerField()
    data = models.TextField()

    class Meta:
        abstract = True


class StoredMatch(Stored):
    pass


class StoredWager(Stored):
    pass


class Move(models.Model):
    match = models.ForeignKey(StoredMatch, models.PROTECT, related_name="+", db_index=False)
    number = models.IntegerField()  # From 1.
    seat = models.SmallIntegerField()
    move = models.CharField(max_length=60)
    dice = models.CharField(max_length=60)  # Faces, with spaces between.
    by_default = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_move_a_turn", fields=["match", "number"])]


class Result(models.Model):
    """How one player did in one finished game."""

    match = models.ForeignKey(StoredMatch, models.PROTECT, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    gain = models.BigIntegerField()
    at = models.FloatField()

    class Meta:
        indexes = [models.Index(name="results_of_player", fields=["player", "id"])]


class Standing(models.Model):
    """A player's score on one of the boards of `top`."""

    board = models.CharField(max_length=20)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    score = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_standing", fields=["board", "player"])]
        indexes = [models.Index(name="standings_by_score", fields=["board", "score"])]


class Way(models.TextChoices):
    """How coins passed between two players, from the easiest to arrange to the hardest."""

    GIFT = "gift"  # Or a wager that could have been one in disguise.
    SKILL = "skill"  # A game that can be lost on purpose.
    CHANCE = "chance"
    HOUSE = "house"  # To or from a regular or the bookmaker.


class Handover(models.Model):
    """Coins that passed from one player to another, for the limits on farming."""

    giver = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    taker = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    amount = models.BigIntegerField()
    way = models.CharField(max_length=6, choices=Way)
    giver_new = models.BooleanField()
    taker_new = models.BooleanField()
    at = models.FloatField()

    class Meta:
        indexes = [
            models.Index(name="handovers_out", fields=["giver", "at"]),
            models.Index(name="handovers_in", fields=["taker", "at"]),
        ]


class StaffAct(models.Model):
    by = models.CharField(max_length=20)
    act = models.TextField()
    why = models.TextField()
    at = models.FloatField()


class Report(models.Model):
    by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    by_id: str
    text = models.TextField()
    room = models.CharField(max_length=40)
    at = models.FloatField()
    closed = models.BooleanField(default=False, db_index=True)
