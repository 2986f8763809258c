"""`python -m kirkwood`: flies a bot on a server, or runs a tournament."""

import argparse
import json
import math
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from . import Batch, Client, KirkwoodError, action, tournament
from .bot_file import Bot, load_bot

EXIT_FAILURE = 1
EXIT_USAGE = 2
TICKS_PER_SECOND = 60


def number_between(least: float, most: float, kind: type[int | float]) -> Callable[[str], float]:
    def number(typed: str) -> float:
        value = kind(typed)
        if not least <= value <= most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most}")
        return value

    return number


def tell(message: object) -> None:
    print(f"kirkwood: {message}", file=sys.stderr)


def fly(bot: Bot, client: Client, seconds: float) -> float:
    """For that long after it has joined, or until Ctrl+C. Returns the mean seconds in `act`."""
    held, end, was_playing = action(), math.inf, False
    actions, thinking = 0, 0.0
    with suppress(KeyboardInterrupt):
        while time.monotonic() < end:
            observation = client.step(held)
            if client.is_playing != was_playing:
                was_playing = client.is_playing
                tell("playing" if was_playing else "the connection is lost; trying again")
            if observation is not None:
                start = time.monotonic()
                end = min(end, start + seconds)
                held = bot.act(observation)
                actions, thinking = actions + 1, thinking + time.monotonic() - start
    return thinking / max(actions, 1)


def play(args: argparse.Namespace) -> int:
    if not args.bot.is_file():
        raise KirkwoodError(f"there is no file {args.bot}")
    bot = load_bot(args.bot)
    with Client(
        args.server,
        name=args.name or args.bot.stem,
        room=args.room,
        password=os.environ.get("KIRKWOOD_PASSWORD", "").rstrip("\r\n"),
        server_key=args.server_key,
        repeat=bot.repeat,
    ) as client:
        try:
            thinking = fly(bot, client, args.seconds)
        except KirkwoodError as error:
            tell(error)
            return EXIT_FAILURE
        delay = client.delay + round(thinking * TICKS_PER_SECOND)
        print(f"score {client.score}, with a delay of {delay} ticks")
        return 0 if client.is_playing else EXIT_FAILURE


def hold_tournament(args: argparse.Namespace) -> int:
    entrants = tournament.entrants_named(args.entrants)
    arenas = args.arena or ["5", "8"]
    for arena in arenas:  # A wrong one is told before anything is played.
        Batch(level=arena).close()
    args.output.mkdir(parents=True, exist_ok=True)
    if any(args.output.iterdir()):
        raise KirkwoodError(f"{args.output} is not empty, and nothing is overwritten")
    seeds = range(args.seed, args.seed + args.seeds)
    terms = tournament.Terms(arenas, seeds, args.time_limit, args.step_limit, args.output)
    matches: list[tournament.Match] = []
    status = EXIT_FAILURE
    try:
        for match in tournament.play_all(entrants, terms):
            matches.append(match)
            notes = [f"{name} {reason}" for name, reason in match.forfeits.items()]
            result = ", ".join([*notes, f"{match.winner or 'nobody'} won"])
            tell(f"{match.replay}: {' against '.join(match.players)}: {result}")
        status = 0
    except (KeyboardInterrupt, KirkwoodError, OSError) as error:
        tell(f"{str(error) or 'stopped'}; the standings have the {len(matches)} finished matches")

    rows = tournament.standings(entrants, matches)
    played = [asdict(each) for each in matches]
    results = json.dumps({"complete": status == 0, "players": rows, "matches": played}, indent=1)
    (args.output / "standings.json").write_text(results + "\n")
    if args.json:
        print(results)
        return status
    columns = [key for key in rows[0] if key != "name"]
    print(*(f"{key.capitalize():>8}" for key in columns), " Name")
    for row in rows:
        print(*(f"{row[key]:>8}" for key in columns), "", row["name"])
    return status


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="python -m kirkwood", description="Runs Kirkwood bots.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("play", help="fly a bot on a real server")
    command.set_defaults(run=play)
    add = command.add_argument
    add("bot", type=Path, metavar="BOT.py")
    add("server", metavar="HOST", help="HOST[:PORT], or a link. KIRKWOOD_PASSWORD has any password")
    add("--name", help="the file's by default")
    add("--room", help="main by default")
    add("--server-key", metavar="KEY", help="refuse a server with another public key")
    seconds = number_between(0, 10_000_000, float)
    add(
        "--seconds",
        type=seconds,
        default=math.inf,
        help="how long to play; until Ctrl+C by default",
    )

    command = commands.add_parser("tournament", help="play every pairing, and rate the entrants")
    command.set_defaults(run=hold_tournament)
    add = command.add_argument
    add("entrants", nargs="+", metavar="BOT.py|ace|human|easy")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="for standings and replays")
    add("--arena", action="append", help="a level's number or file; repeatable; 5 and 8 by default")
    add("--seed", type=number_between(0, 2**63, int), default=1, help="the first; 1 by default")
    add("--seeds", type=number_between(1, 1000, int), default=2, help="how many; 2 by default")
    limit = number_between(0, 36_000, int)
    add("--time-limit", type=limit, default=0, help="seconds in a round; the arena's by default")
    limit = number_between(0.001, 3600, float)
    add("--step-limit", type=limit, default=1.0, help="seconds for one action; 1 by default")
    add("--json", action="store_true", help="print one JSON object")
    return top


def main() -> int:
    args = parser().parse_args()
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, signal.default_int_handler)
    try:
        return int(args.run(args))
    except (KirkwoodError, OSError) as error:
        tell(error)
        return EXIT_USAGE
    except KeyboardInterrupt:
        tell("stopped")
        return EXIT_FAILURE


if __name__ == "__main__":
    sys.exit(main())
