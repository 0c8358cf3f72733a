"""Adds a backup to the box, and says what came. Nothing that the box has is changed or taken away."""

import json
from collections.abc import Mapping
from contextlib import ExitStack

from sandless.box.requests import NoteRules
from sandless.files import state_files
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.store.database import Unusable, why_unusable
from sandless.web.backup_content import Content
from sandless.web.jobs import decks, restore_decks, restore_players, restore_rules, rules
from sandless.web.jobs.resources import Resources


def restore(box: Resources, saved: Content, rewritten: Mapping[str, str]) -> Json:
    """All is checked, and every file is written, before the first thing is kept."""
    names, new_decks = restore_decks.place(box, saved.decks, rewritten)
    merged = restore_rules.merge(box, saved.rules, saved.players.get("team_names", []), names)
    settings, rules_path = merged.settings, box.folder / state_files.HOUSE_RULES
    with ExitStack() as stack:
        texts = {names[name]: saved.decks.pop(name) for name in new_decks}
        deck_drafts = stack.enter_context(decks.drafts(box, texts))
        texts.clear()  # to make room for reading them
        rules_draft = stack.enter_context(state_files.draft(rules_path, rules.as_text(settings)))
        try:
            games = box.saver.restore(map(json.loads, saved.history))
        except Unusable as error:
            raise Refusal(f"The box cannot save: {why_unusable(error)}.") from None
        decks.adopt(box, deck_drafts)
        state_files.adopt(rules_draft, rules_path)
    box.scan()
    box.put_in_force(settings, merged.party, NoteRules(offered=merged.offered))
    people = restore_players.restore(box.loop, saved.players, merged.listed)
    box.saver.recount()
    box.loop.catch_up()
    return people | {
        "games": games,
        "rules": merged.taken,
        "decks": [[name, names[name]] for name in new_decks],
        "warnings": [*people["warnings"], *merged.warnings],
    }
