"""Moving coins between accounts, and reading them."""

import hashlib
import time
from collections import Counter

from django.db import transaction
from django.db.models import F, Q

from world.ledger.models import MINT, Account, Transfer


class Overdraft(Exception):
    """The source holds less than was asked of it."""


def balance(account: str) -> int:
    return sum(Account.objects.filter(key=account).values_list("balance", flat=True))


def transfer(source: str, target: str, amount: int, memo: str) -> None:
    """Move coins, as part of the caller's transaction if there is one. Moving none is no entry."""
    if amount < 0 or source == target:
        raise ValueError(f"Cannot move {amount} from {source} to {target}.")
    if amount == 0:
        return
    with transaction.atomic(savepoint=False):
        if source.startswith(MINT):
            _add(source, -amount)
        elif not Account.objects.filter(key=source, balance__gte=amount).update(
            balance=F("balance") - amount
        ):
            raise Overdraft(source)
        _add(target, amount)
        at = int(time.time())
        Transfer.objects.create(
            source_id=source,
            target_id=target,
            amount=amount,
            memo=memo,
            at=at,
            seal=seal(source, target, amount, memo, at),
        )


def _add(account: str, amount: int) -> None:
    if not Account.objects.filter(key=account).update(balance=F("balance") + amount):
        Account.objects.create(key=account, balance=amount)


def seal(source: str, target: str, amount: int, memo: str, at: int) -> str:
    entry = f"{source}\n{target}\n{amount}\n{memo}\n{at}"
    return hashlib.blake2b(entry.encode(), digest_size=8).hexdigest()


def paid_in(account: str) -> dict[str, int]:
    """What each other account has put into this one, less what it has had back."""
    net: Counter[str] = Counter()
    entries = Transfer.objects.filter(Q(source=account) | Q(target=account)).order_by("id")
    for source, target, amount in entries.values_list("source", "target", "amount"):
        if target == account:
            net[source] += amount
        else:
            net[target] -= amount
    return dict(net)


def latest(account: str, most: int) -> list[Transfer]:
    """An account's newest transfers, newest first."""
    # Two queries, since each can then stop after `most` steps along its own index.
    both = [
        *Transfer.objects.filter(source=account).order_by("-id")[:most],
        *Transfer.objects.filter(target=account).order_by("-id")[:most],
    ]
    return sorted(both, key=lambda entry: -entry.pk)[:most]
