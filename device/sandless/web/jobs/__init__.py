"""The slow work that pages ask of the daemon. It is done one job at a time, and never on the loop."""

from sandless.box.requests import KeepAdmissions
from sandless.settings.wifi import Network
from sandless.web import messages
from sandless.web.jobs import (
    deck_files,
    deck_list,
    deck_texts,
    decks,
    restore_rules,
    rule_fields,
    rules,
    wifi,
)
from sandless.web.jobs.backup import Backups
from sandless.web.jobs.league import League
from sandless.web.jobs.resources import Resources


class Jobs:
    def __init__(self, box: Resources) -> None:
        self._box, self._league, self._backups = box, League(box), Backups(box)

    def do(self, job: messages.Job) -> object:
        """Gives the answer, as JSON, or raises a Refusal."""
        box = self._box
        match job:
            case messages.ShowRules(typed):
                return rule_fields.form(box, typed)
            case messages.SaveRules(texts):
                return rules.save(box, texts)
            case messages.ResetRules():
                rules.reset(box)
            case messages.ListDecks():
                return deck_list.listing(box)
            case messages.ShowDeck(name):
                return deck_texts.text_of(box, name)
            case messages.SaveDeck(name, text, replaces):
                decks.save(box, name, text, replaces)
            case messages.TryDeck(name, outline, replaces):
                return deck_list.trial(box, name, outline, replaces)
            case messages.FetchDeckFile(name):
                return deck_files.fetch(box, name)
            case messages.RememberLayout(name, layout):
                deck_files.remember(box, name, layout)
            case messages.DeleteDeck(name):
                decks.delete(box, name)
            case messages.ShowLeague():
                return self._league.tables()
            case messages.ListGames(page):
                return self._league.games(page)
            case messages.DeleteGame(key):
                self._league.delete(key)
            case messages.ExportGames():
                return self._league.games_csv()
            case messages.ExportStandings():
                return self._league.standings_csv()
            case messages.ShowBackup():
                return self._backups.show()
            case messages.MakeBackup():
                return self._backups.make()
            case messages.ContinueBackup():
                return self._backups.next_piece()
            case messages.HoldPiece(piece, number):
                self._backups.take(piece, number)
            case messages.Restore(last, number, rewritten):
                return self._backups.restore(last, number, rewritten)
            case messages.TakeRules(picked, shown):
                return restore_rules.take(box, picked, shown)
            case messages.ShowWifi():
                return wifi.show(box)
            case messages.JoinWifi():
                return wifi.join(box, Network(*job))
            case messages.SaveDevices(saved):
                box.loop.ask(KeepAdmissions(saved))
                return box.saver.flush()
        return None
