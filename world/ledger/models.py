from typing import Any, NoReturn

from django.db import models

MINT = "mint:"


class Account(models.Model):
    """Somewhere that coins can be. Only a mint, where coins enter the game, may go below zero."""

    key = models.CharField(primary_key=True, max_length=40)
    balance = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="no_overdraft",
                condition=models.Q(balance__gte=0) | models.Q(key__startswith=MINT),
            )
        ]


class Transfer(models.Model):
    """One debit and its equal credit. Never changed and never removed."""

    source = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    target = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    source_id: str
    target_id: str
    amount = models.BigIntegerField()
    memo = models.CharField(max_length=120)
    at = models.BigIntegerField()  # Unix time
    seal = models.CharField(max_length=16)  # A checksum of the rest, for the audit.

    class Meta:
        indexes = [
            models.Index(name="transfers_out", fields=["source", "id"]),
            models.Index(name="transfers_in", fields=["target", "id"]),
        ]
        constraints = [
            models.CheckConstraint(name="positive_amount", condition=models.Q(amount__gt=0))
        ]

    def save(self, **options: Any) -> None:
        options["force_insert"] = True
        super().save(**options)

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise TypeError("Transfers are append-only: undo one with another.")
