"""The host's form for house rules."""

from collections.abc import Mapping, Sequence

from sandless.web.messages import ResetRules, SaveRules, ShowRules
from sandless.web.server import render, rule_edits
from sandless.web.server.handlers import HostRoute
from sandless.web.server.limits import LARGEST_FORM


class Rules(HostRoute):
    largest = LARGEST_FORM

    async def get(self) -> None:
        await self._show(done=self.get_query_argument("done", ""))

    async def post(self) -> None:
        typed, gone = self.form(), list[str]()
        if "reset" in typed:
            await self.hub.box.job(ResetRules())
            self.redirect("/rules?done=reset", status=303)
            return
        if rule_edits.SHOWN in typed:
            typed, gone = rule_edits.edits(typed, (await self.hub.box.job(ShowRules()))["fields"])
        self.let_back_return()
        if gone:
            self.set_status(409)
            await self._show(typed, gone=gone)
        elif mistakes := await self.hub.box.job(SaveRules(typed)):
            self.set_status(400)
            await self._show(typed, mistakes)
        else:
            self.redirect("/rules?done=saved", status=303)

    async def _show(
        self,
        typed: Mapping[str, str] = {},
        mistakes: Mapping[str, str] = {},
        gone: Sequence[str] = (),
        done: str = "",
    ) -> None:
        """Shows the rules as they are now, with what was `typed` in place of their texts."""
        form = await self.hub.box.job(ShowRules(dict(typed)))
        form["shown"] = rule_edits.shown(form["fields"])
        self.finish(render.page("rules", **form, typed=typed, mistakes=mistakes, gone=gone, done=done))
