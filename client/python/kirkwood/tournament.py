"""Every pairing of some bots in versus, over arenas and seeds, with the seats swapped."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ._native import KirkwoodError, library
from .batch import Batch
from .bot_process import BotProcess, ForfeitError

SKILLS = ("ace", "human", "easy")


@dataclass(frozen=True)
class Entrant:
    name: str
    skill: str | None = None  # A built-in pilot has this, and a bot the next.
    file: Path | None = None


@dataclass(frozen=True)
class Terms:
    arenas: Sequence[str]
    seeds: Sequence[int]
    time_limit: int  # Of a round, in seconds; 0 for the arena's.
    step_seconds: float
    replay_folder: Path


@dataclass
class Match:
    players: list[str]  # By seat.
    arena: str
    seed: int
    winner: str | None = None
    forfeits: dict[str, str] = field(default_factory=dict)  # Each reason, by name.
    ticks: int = 0
    replay: str = ""


def entrants_named(words: Sequence[str]) -> list[Entrant]:
    """Each word is a file or a skill. Of several with one name, the later ones get numbers."""
    entrants: list[Entrant] = []
    for word in words:
        skill = word.lower() if word.lower() in SKILLS else None
        if skill is None and not Path(word).is_file():
            raise KirkwoodError(f"{word} is neither a file nor one of {', '.join(SKILLS)}")
        # A player's name has 32 bytes, and the number needs some of them.
        stem = (skill or Path(word).stem).encode(errors="replace")[:28].decode(errors="ignore")
        stem = "".join(each if each.isprintable() else "?" for each in stem)
        names = (stem if number == 1 else f"{stem} {number}" for number in itertools.count(1))
        name = next(each for each in names if all(each != other.name for other in entrants))
        entrants.append(Entrant(name, skill, None if skill else Path(word)))
    if len(entrants) < 2:
        raise KirkwoodError("a tournament needs at least two entrants")
    return entrants


def _fly(batch: Batch, bots: dict[str, BotProcess], step_seconds: float) -> dict[str, str]:
    """To the end of the round, or until a bot forfeits. Returns the forfeits."""
    forfeits: dict[str, str] = {}
    repeats: dict[str, int] = {}
    actions = np.zeros(batch.action_shape, np.float32)
    for tick in itertools.count():
        for seat, (name, bot) in enumerate(bots.items()):
            try:
                if tick == 0:
                    repeats[name] = bot.await_start()
                if tick % repeats[name] == 0:
                    actions[0, seat] = bot.act(batch.observations[0, seat], step_seconds)
            except ForfeitError as reason:
                forfeits[name] = str(reason)
        if forfeits or batch.step(actions)[2][0]:
            break
    return forfeits


def _play(pair: Sequence[Entrant], arena: str, seed: int, terms: Terms, number: int) -> Match:
    match = Match([each.name for each in pair], arena, seed)
    with ExitStack() as stack:
        batch = Batch(
            level=arena,
            players=[(each.name, each.skill) for each in pair],
            time_limit=terms.time_limit,
            record_dir=terms.replay_folder,
        )
        stack.enter_context(batch).reset(seed)
        bots = {
            each.name: stack.enter_context(closing(BotProcess(each.file, seed)))
            for each in pair
            if each.file is not None
        }
        match.forfeits = _fly(batch, bots, terms.step_seconds)
        replay = batch.replay_path(0)
    match.ticks = int(batch.ticks[0])
    if match.forfeits:
        match.winner = next((name for name in match.players if name not in match.forfeits), None)
    elif batch.winners[0] >= 0:
        match.winner = match.players[batch.winners[0]]
    match.replay = replay.rename(replay.with_name(f"match-{number:04}.kwr")).name
    return match


def play_all(entrants: Sequence[Entrant], terms: Terms) -> Iterator[Match]:
    pairs = list(itertools.permutations(entrants, 2))
    fixtures = itertools.product(terms.seeds, terms.arenas, pairs)
    for number, (seed, arena, pair) in enumerate(fixtures, 1):
        try:
            yield _play(pair, arena, seed, terms, number)
        finally:  # A match that was cut short has no result, and so keeps no replay.
            (terms.replay_folder / f"world-0-seed-{seed}.kwr").unlink(missing_ok=True)


def standings(entrants: Sequence[Entrant], matches: Sequence[Match]) -> list[dict[str, Any]]:
    """Best first, rated and placed as on a server. A match that both forfeit rates as a draw."""
    ratings = {each.name: library.kirkwood_first_rating() for each in entrants}
    counts = ("rounds", "wins", "draws", "losses", "forfeits")
    rows = {name: dict.fromkeys(counts, 0) for name in ratings}
    for match in matches:
        first, second = match.players
        outcome = (match.winner == first) - (match.winner == second)
        library.kirkwood_rate(ratings[first], ratings[second], outcome)
        for name in match.players:
            is_draw = match.winner is None and not match.forfeits
            rows[name]["rounds"] += 1
            rows[name]["wins" if name == match.winner else "draws" if is_draw else "losses"] += 1
            rows[name]["forfeits"] += name in match.forfeits
    ranked = sorted(rows, key=lambda name: (ratings[name].rating, rows[name]["wins"]), reverse=True)
    shown = [ratings[name].rating for name in ranked]
    return [
        {"place": 1 + shown.index(rating), "name": name, "rating": rating, **rows[name]}
        for name, rating in zip(ranked, shown, strict=True)
    ]
