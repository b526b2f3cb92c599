"""How the pages around the games look. RENEW_SNAPSHOTS=1 renews the files."""

from battleship_client.tui.messages import ShowLobby
from tests.support.fake_server import action, bracket, pairing, rules, table, view
from tests.support.screens import client, on_fake_server
from tests.support.snapshots import SMALLEST, matches_snapshot

STANDINGS = [
    {"name": "Lin", "wins": 2, "losses": 0, "fewest_shots": 41, "place": 1},
    {"name": "Ada", "wins": 1, "losses": 1, "place": 2}
    | {"against": [{"name": "Lin", "wins": 0, "losses": 1}]},
]
AWARD = {
    "kind": "fewest-shots",
    "title": "Fewest shots",
    "name": "Lin",
    "detail": "41 shots against Ada",
    "game": "KQXT",
}
LOBBY = {
    "players": [
        {"name": name, "game": game}
        for name, game in (("Ada", None), ("Lin", "OPEN"), ("Max", "LIVE"), ("Zoë", "LIVE"))
    ],
    "tables": [table("OPEN", "Lin", rules=rules("salvo"))],
    "games": [table("LIVE", "Max", "Zoë")],
    "standings": STANDINGS,
}
TABLE = [
    {"name": "Ada", "wins": 1, "losses": 0, "place": 1},
    {"name": "Lin", "wins": 0, "losses": 0, "place": 2, "state": "playing"},
    {"name": "Zoë", "wins": 0, "losses": 0, "place": 2, "state": "playing"},
    {"name": "Max", "wins": 0, "losses": 1, "place": 4, "state": "waiting"},
]
FIRST_ROUND = (
    pairing(1, "Ada", "Max", winner="Ada", outcome="played"),
    pairing(1, "Lin", "Zoë", game="LIVE"),
)


async def test_the_first_screen():
    async with client(mode="choose", name="Ada") as screen:
        await screen.shows("No game found yet")
        await matches_snapshot(screen, "night/home")


async def test_the_lobby_and_the_form_for_a_new_game():
    async with on_fake_server(host=True, **LOBBY) as (screen, server):
        await server.send({"type": "chat", "game": None, "name": "Lin", "text": "Who is next?"})
        await matches_snapshot(screen, "night/lobby")
        screen.press("down", "down", "down", "enter")
        await screen.shows("Turn clock")
        await matches_snapshot(screen, "night/new-game", SMALLEST)


async def test_the_standings():
    async with on_fake_server(**LOBBY) as (screen, server):
        server.answers["standings"] = {
            "standings": STANDINGS,
            "computer_standings": STANDINGS[1:],
            "awards": [AWARD],
        }
        screen.press("s")
        await screen.shows("Games with the computer")
        await matches_snapshot(screen, "night/standings", SMALLEST)


async def test_a_knockout():
    knockout = bracket("knockout", *FIRST_ROUND, pairing(2, "Ada", None))
    async with on_fake_server(tournaments=[knockout]) as (screen, _):
        await screen.choose("Knockout  ")
        await matches_snapshot(screen, "night/knockout")


async def test_a_podium(monkeypatch):
    monkeypatch.setattr("battleship_client.tui.night.tournament._CONFETTI_SECONDS", 0)
    semi_final = pairing(1, "Lin", "Zoë", winner="Lin", outcome="played")
    final = pairing(2, "Ada", "Lin", winner="Ada", outcome="played", shots=44)
    podium = [["Ada"], ["Lin"], ["Max", "Zoë"]]
    won = bracket("knockout", FIRST_ROUND[0], semi_final, final, champion="Ada", podium=podium)
    async with on_fake_server(tournaments=[won]) as (screen, _):
        await screen.choose("Knockout  ")
        await matches_snapshot(screen, "night/podium")


async def test_a_round_robin():
    rows = [*TABLE[:3], {**TABLE[3], "state": None}]
    round_robin = bracket("round-robin", *FIRST_ROUND, pairing(2, "Ada", "Lin"), table=rows)
    async with on_fake_server(tournaments=[round_robin]) as (screen, _):
        await screen.choose("Round robin  ")
        await matches_snapshot(screen, "night/round-robin", SMALLEST)


async def test_an_arena(clock):
    yours = "You are 1st of 4, with 1 win. Ask for a game when you like."
    arena = bracket("arena", *FIRST_ROUND, table=TABLE, queue=["Max"], time_left=1500, yours=yours)
    arena["actions"] = [action("enter", "Next game", tournament="CUPS")]
    async with on_fake_server(clock=clock, tournaments=[arena]) as (screen, _):
        await screen.choose("Arena  ")
        await matches_snapshot(screen, "night/arena")


async def test_leaving_a_game():
    async with on_fake_server(view()) as (screen, _):
        await screen.shows("YOUR TURN")
        screen.page.post(ShowLobby())
        await screen.shows("Back to your game")
        screen.press("ctrl+q")
        await screen.shows("Keep playing")
        await matches_snapshot(screen, "night/leaving", SMALLEST)
