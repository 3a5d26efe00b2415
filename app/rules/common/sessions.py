"""Game sessions: one evening's play, from start to end."""

from app.rules.move import AnyMove, Move, Outcome
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.world import AnyWorld, GameSession, put


class StartSession(Move[AnyWorld]):
    """Start a game session."""

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        world = turn.world
        if world.session:
            raise Refusal(f"Session {world.session.number} is still being played. End it first.")
        number = max((each.number for each in world.sessions.values()), default=0) + 1
        session = put(world.sessions, GameSession(id=turn.new_id(), number=number, started=turn.now))
        turn.say(f"Session {number} begins.", "table")
        turn.game.session_started(turn)
        return {"session": session.id}


class EndSession(Move[AnyWorld]):
    """End the game session."""

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        session = turn.world.session
        if session is None:
            raise Refusal("No session is being played.")
        session.ended = turn.now
        turn.say(f"Session {session.number} ends.", "table")
        turn.game.session_ended(turn)
        return {"session": session.id}


MOVES: list[type[AnyMove]] = [StartSession, EndSession]
