"""The host's page for moving the box to another Wi-Fi network."""

from collections.abc import Mapping

from sandless.gamekit.refusal import Refusal
from sandless.web.messages import JoinWifi, ShowWifi
from sandless.web.server import network, render
from sandless.web.server.handlers import HostRoute


class Wifi(HostRoute):
    async def get(self) -> None:
        await self._show()

    async def post(self) -> None:
        form = self.form()
        typed = {field: form.get(field, "") for field in JoinWifi._fields}
        try:
            mistakes = await self.hub.box.job(JoinWifi(**typed))
        except Refusal as refusal:
            self.set_status(refusal.status)
            await self._show(typed, wrong=str(refusal))
            return
        if mistakes:
            self.set_status(400)
            await self._show(typed, mistakes)
        else:
            self.redirect("/wifi", status=303)

    async def _show(
        self, typed: Mapping[str, str] = {}, mistakes: Mapping[str, str] = {}, wrong: str = ""
    ) -> None:
        """A password that was typed is never sent back."""
        shown = await self.hub.box.job(ShowWifi())
        link = f"http://{network.local_name()}/host/{self.hub.guests.host_key}"
        fields = {"name": typed.get("name"), "country": typed.get("country", shown.pop("country"))}
        self.finish(render.page("wifi", **shown, **fields, mistakes=mistakes, wrong=wrong, link=link))
