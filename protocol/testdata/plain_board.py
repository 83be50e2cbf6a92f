"""Plays whole games of chess against the engine that the first argument names, as a chess GUI would.

With two more arguments, PolyGlot and a folder for its files, the games go through that adapter.
"""

import logging
import random
import re
import shlex
import sys

import chess
import chess.engine

complaints, heard = [], []


class Listener(logging.Handler):
    """python-chess logs every line, and only logs most of what it cannot read."""

    def emit(self, record):
        (complaints if record.levelno >= logging.WARNING else heard).append(record.getMessage())


logger = logging.getLogger("chess.engine")
logger.addHandler(Listener())
logger.setLevel(logging.DEBUG)

# The depth ends each search, so that a slow machine plays the same games.
clock = chess.engine.Limit(white_clock=600, black_clock=600, white_inc=1, black_inc=1, depth=2)


def said(pattern):
    return [found[1] for line in heard if (found := re.search(pattern, line))]


def play_game(engine, side, seed, limit=clock, board=None, **how):
    """The person mostly follows the roll, and goes on past every draw that must be claimed."""
    person, board, game = random.Random(seed), board or chess.Board(), object()
    roll, cheated, remarks = None, None, 0
    while not board.is_game_over():
        if board.turn != side:
            moves = list(board.legal_moves)
            allowed = [move for move in moves if chess.piece_name(board.piece_type_at(move.from_square)) == roll]
            assert allowed or not roll, (board.fen(), roll)
            move = person.choice(allowed if allowed and person.random() < 0.7 else moves)
            cheated = board.san(move) if roll and move not in allowed else None
        else:
            heard.clear()
            result = engine.play(board, limit, game=game, info=chess.engine.INFO_ALL, **how)
            move = result.move
            assert move in board.legal_moves, (board.fen(), result)
            assert said(r"Alea rolled a (\w+)") == [chess.piece_name(board.piece_type_at(move.from_square))], heard
            assert said(r"did not allow (\S+),") == ([cheated] if cheated else []), (cheated, heard)
            assert how.get("ponder") or (result.info["pv"][0] == move and "score" in result.info), result
            roll, remarks = (said(r"You rolled a (\w+)") or [None])[0], remarks + bool(cheated)
        board.push(move)
    return remarks


if len(sys.argv) > 2:
    polyglot = [sys.argv[2], "-noini", "-ec", shlex.quote(sys.argv[1]), "-pg", "SettingsDir=" + sys.argv[3], "-uci", "Seed=5"]
    with chess.engine.SimpleEngine.popen_xboard(polyglot, timeout=60, cwd=sys.argv[3]) as engine:
        assert play_game(engine, chess.WHITE, 1) + play_game(engine, chess.BLACK, 2) > 0
        assert "OwnDice" in engine.options and "UCI_Elo" in engine.options, engine.options
    with chess.engine.SimpleEngine.popen_xboard(polyglot + ["-uci", "OwnDice=true"], timeout=60, cwd=sys.argv[3]) as engine:
        play_game(engine, chess.BLACK, 3, chess.engine.Limit(time=600, depth=2))
else:
    with chess.engine.SimpleEngine.popen_uci(sys.argv[1], timeout=60) as engine:
        # With no option at all.
        board = chess.Board()
        board.push_san("e4")
        assert engine.play(board, clock).move in board.legal_moves

        engine.configure({"Seed": 5})
        assert play_game(engine, chess.WHITE, 1) + play_game(engine, chess.BLACK, 2) > 0
        assert play_game(engine, chess.WHITE, 3, ponder=True) + play_game(engine, chess.BLACK, 4, ponder=True) > 0
        # Nothing can be taken here, so the game lasts until seventy-five moves end it.
        locked = chess.Board("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 90 60")
        play_game(engine, chess.WHITE, 5, board=locked)
        assert locked.is_seventyfive_moves(), locked.fen()

    with chess.engine.SimpleEngine.popen_uci(sys.argv[1], timeout=60) as engine:
        shallow = chess.engine.Limit(depth=2)
        assert engine.play(chess.Board(), shallow).move is None and said("(OwnDice)\\W+or")
        engine.configure({"OwnDice": True, "Seed": 6, "UCI_LimitStrength": True, "UCI_Elo": engine.options["UCI_Elo"].min})
        play_game(engine, chess.WHITE, 6, chess.engine.Limit(nodes=500))
        play_game(engine, chess.BLACK, 7, shallow)

# PolyGlot offers a feature that python-chess does not have.
assert not [text for text in complaints if "feature sigterm" not in text], complaints
