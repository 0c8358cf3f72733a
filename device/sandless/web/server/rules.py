"""The host's form for house rules."""

from sandless.web.messages import ResetRules, SaveRules, ShowRules
from sandless.web.server import render
from sandless.web.server.handlers import HostRoute
from sandless.web.server.limits import LARGEST_FORM


class Rules(HostRoute):
    largest = LARGEST_FORM

    async def get(self) -> None:
        await self._show({}, {}, self.get_query_argument("done", ""))

    async def post(self) -> None:
        fields = self.form()
        typed = {} if "reset" in fields else fields
        if mistakes := await self.hub.box.job(ResetRules() if "reset" in fields else SaveRules(typed)):
            self.set_status(400)
            await self._show(typed, mistakes, "")
        else:
            self.redirect(f"/rules?done={'reset' if 'reset' in fields else 'saved'}", status=303)

    async def _show(self, typed: dict[str, str], mistakes: dict[str, str], done: str) -> None:
        form = await self.hub.box.job(ShowRules())
        self.finish(render.page("rules", **form, typed=typed, mistakes=mistakes, done=done))
