"""Answering a hello: the password, who this is, whether they are a host, and the welcome."""

from battleship_server.engine.moves import PlayerId
from battleship_server.net.service import Service
from battleship_server.night.people.guest import Guest
from battleship_server.night.people.names import SignedIn
from battleship_server.night.people.reclaims import Wait
from battleship_server.storage import Write
from battleship_server.storage.players import hashed
from battleship_shared.commands import Hello
from battleship_shared.errors import Refusal
from battleship_shared.messages import Welcome


def is_expected(service: Service, hello: Hello) -> bool:
    """Whether they are let into a server that is full."""
    night = service.night
    is_host = service.gate.is_host(hello.host_key) or night.hosts.is_host(hello.token)
    return is_host or night.is_expected(hello.token)


class Greeting:
    def __init__(self, service: Service, guest: Guest, hello: Hello, address: str) -> None:
        self._service = service
        self._night = service.night
        self._guest = guest
        self._hello = hello
        self._address = address
        # From a device that is a host already, it is the same hello sent again.
        self._host_link = None if self._night.hosts.is_host(hello.token) else hello.host_link

    async def run(self, wait: Wait) -> None:
        service, night, guest, hello = self._service, self._night, self._guest, self._hello
        guest.has_host_key = service.gate.is_host(hello.host_key)
        if not guest.has_host_key:
            self._check_password()

        if self._host_link:
            with service.gate.guessing_link(self._address):
                night.hosts.check_link(self._host_link)
        player, token = await self._identify(wait) or (None, None)
        if self._host_link and not token:
            raise Refusal("name_required", "Give a name as well, and this device is a host.")

        guest.device = hashed(token) if token else None
        guest.id, guest.is_host = player, guest.has_host_key or night.hosts.is_host(token)
        self._welcome(token)

    def _check_password(self) -> None:
        gate, hello = self._service.gate, self._hello
        anonymous = hello.name is None and not hello.token and not hello.link
        if anonymous and gate.is_ticket(hello.password):
            return
        # A returning player's guesses are rationed apart, so strangers cannot use them up.
        returning = gate.password and self._night.names.owner_of(hello.token)
        source = hello.token if returning else self._address
        gate.check_password(hello.password, source or "", hello.name)

    async def _identify(self, wait: Wait) -> SignedIn | None:
        names, hello = self._night.names, self._hello
        if hello.link:
            with self._service.gate.guessing_link(self._address):
                return names.follow_link(hello.link, hello.token, self._vet)
        try:
            return names.identify(hello.name, hello.token, self._vet)
        except Refusal as refusal:
            if refusal.code != "name_taken" or not hello.reclaim or not hello.name:
                raise
        owner = self._night.directory.find(hello.name)
        # A host would only have to admit themselves.
        if self._host_link or self._guest.has_host_key:
            return names.add_device(owner, hello.token, self._vet)
        self._vet(owner, hello.token or "")
        return await self._night.reclaims.ask(owner, hello.token, wait)

    def _vet(self, player: PlayerId | None, token: str) -> list[Write]:
        """Every refusal comes before the sign-in is stored, so a refused hello changes nothing."""
        playing = self._night.roster.online.get(player) if player else None
        if playing and playing.device != hashed(token) and not self._hello.take_seat:
            raise Refusal("playing_elsewhere", "You are playing on another device.")
        return self._night.hosts.using_link(self._host_link, token) if self._host_link else []

    def _welcome(self, token: str | None) -> None:
        service, night, guest = self._service, self._night, self._guest
        # An SSH guest's client runs on this machine too.
        is_own = guest.has_host_key or service.config.ssh is None
        guest.is_local = is_own and not service.addresses.is_remote(self._address)
        latest = night.matches.latest(guest.id) if guest.id else None
        welcome = Welcome(
            name=night.directory.name_if_any(guest.id),
            token=token,
            host=guest.is_host,
            server=service.config.name,
            title=service.config.name if service.config.name_is_chosen else "Battleship",
            identity=night.db.identity,
            address=str(service.addresses.public),
            game=latest.code if latest else None,
        )
        guest.send(welcome)
        service.addresses.note_arrival(self._address)
        night.arrive(guest, latest)
