"""The full-screen client through the real OpenSSH client, in a real terminal."""

from tests.support.players import CELLS, eventually
from tests.support.ssh import guest_processes, ssh

__all__ = ["ssh"]


async def test_an_ssh_guest_beats_a_local_terminal_across_a_dropped_line(
    start_server, ssh, terminal
):
    server = start_server("--ssh", "0")
    ada = await ssh.terminal(server, "Zoë")
    await ada.shows("Your word:")
    ada.type("pelicam\x7f\x1b[Dn")
    await ada.shows("▸ Find a game")
    ada.press("Enter")

    lin = terminal("join", server.address, "--name", "Lin")
    await lin.shows("Join Zoë")
    lin.press("Enter")
    own, targets = await ada.accept_fleet(), await lin.accept_fleet()
    spare = [cell for cell in CELLS if cell not in own]
    shots = list(targets)
    await eventually(lambda: "YOUR TURN" in ada.screen + lin.screen)
    if "YOUR TURN" in lin.screen:
        await lin.fire(spare)
    await ada.fire(shots)
    await lin.shows("They fired at")

    ada.kill()
    await eventually(lambda: not guest_processes(server))
    ada = await ssh.terminal(server, "Zoë")
    await ada.shows("made up:")
    ada.type("pelican")
    await ada.shows("Lin")

    await lin.fire(spare)
    await ada.fire(shots)
    lin.press("C-q")
    await lin.shows("Keep playing")
    lin.press("End", "Enter")
    await ada.shows("VICTORY")
    await lin.shows("DEFEAT")
    assert ada.tmux("display", "-p", "#{window_bell_flag}").strip() == "1"


async def test_the_window_and_mouse_work_and_the_terminal_is_left_usable(start_server, ssh):
    server = start_server("--ssh", "0")
    ada = await ssh.terminal(server, "Ada", key="ada")
    await ada.shows("Find a game")
    assert "38;5;" in ada.tmux("capture-pane", "-p", "-e")

    for columns, drawn in ((140, 140), (500, 300)):
        ada.tmux("resize-window", "-x", str(columns), "-y", "40")
        await eventually(lambda n=drawn: n - 4 <= max(map(len, ada.screen.splitlines())) <= n)

    ada.press("C-z", "C-p", "C-\\")
    lines = ada.screen.splitlines()[-40:]
    row = next(number for number, line in enumerate(lines, 1) if "New game" in line)
    ada.tmux("send-keys", "-l", f"\x1b[<0;8;{row}M\x1b[<0;8;{row}m")
    await ada.shows("▸ Classic")

    server.process.terminate()
    await ada.shows("Connect again when it is back")
    modes = "#{alternate_on} #{mouse_any_flag} #{cursor_flag}"
    assert ada.tmux("display", "-p", modes).split() == ["0", "0", "1"]
