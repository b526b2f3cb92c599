"""How the server's notices look above the keys, and what the key that answers one does."""

from functools import partial

from textual.content import Content

from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import offer
from battleship_client.tui.messages import Post, ShowTournament
from battleship_client.tui.shell.actions import action_rows, carry_out, open_game
from battleship_client.tui.widgets.keys import Key
from battleship_client.words.game import counting_down
from battleship_shared.guidance import Notice, find_action

_ANSWER_KEY = "N"


def answer_key(session: Session, post: Post, notice: Notice) -> Key:
    key = partial(Key, _ANSWER_KEY)
    if (
        enter := find_action(notice.actions, "enter", "join_team")
    ) and not session.games.unfinished:
        return key(enter.title.lower(), partial(carry_out, session, post, enter))
    if notice.actions[1:]:
        rows = action_rows(session, post, notice.actions)
        return key("answer", partial(offer, post, "Your answer", rows, notice.text))
    if notice.pressing and notice.actions:
        [action] = notice.actions
        return key(action.title.lower(), partial(carry_out, session, post, action))
    if notice.pressing and notice.game:
        return key("go to the game", partial(open_game, session, post, notice.game))
    if notice.tournament and not session.games.unfinished:
        return key("see it", ShowTournament(notice.tournament))
    return key("dismiss", partial(session.dismiss, notice))


def banner_line(session: Session, post: Post, notice: Notice) -> Content:
    text = counting_down(notice, session.night.elapsed)
    if notice.label:
        return Content.assemble(
            (f" {notice.label.upper()} ", "bold reverse $gold"), " ", (text, "bold")
        )
    ink = "$gold" if notice.pressing else "$calm"
    key = answer_key(session, post, notice)
    label = f" {key.label} {key.help} "
    return Content.assemble((text, f"bold {ink}"), " ", (label, f"bold reverse {ink}"))
