"""The line above the keys, where news and complaints show for a while."""

from textual.content import Content
from textual.timer import Timer

from battleship_client.tui.look.text import styled
from battleship_client.tui.widgets.text import TextView

_LEAST_SECONDS = 8
_CHARACTERS_A_SECOND = 20


class NoticeLine(TextView):
    _banner = _passing = Content()
    _is_complaint = False
    _fading: Timer | None = None

    @property
    def is_telling(self) -> bool:
        return bool(self._passing) and not self._is_complaint

    def keep(self, banner: Content) -> None:
        """Show these lines above any passing message, until others replace them."""
        self._banner = banner
        self.show_lines(line for line in (banner, self._passing) if line)

    def tell(self, text: str, style: str = "$gold") -> None:
        self._passing = styled(text, style)
        self.keep(self._banner)
        self._is_complaint = False
        if self._fading:
            self._fading.stop()
        if text:
            seconds = _LEAST_SECONDS + len(text) / _CHARACTERS_A_SECOND
            self._fading = self.set_timer(seconds, self.clear)

    def complain(self, text: str) -> None:
        self.tell(text, "bold $bad")
        self._is_complaint = True

    def clear(self) -> None:
        self.tell("")

    def clear_complaint(self) -> None:
        if self._is_complaint:
            self.clear()
