"""What the doctor finds, printed as it is found."""

MARGIN = " " * 19


class Report:
    def __init__(self) -> None:
        self.failed: list[str] = []
        self._warned: list[str] = []
        self._to_judge: list[str] = []

    def ok(self, subject: str, finding: str) -> None:
        self._note("ok", subject, finding)

    def skip(self, subject: str, why: str) -> None:
        self._note("skip", subject, why)

    def warn(self, subject: str, finding: str, *cures: str) -> None:
        self._warned.append(subject)
        self._note("WARN", subject, finding, *cures)

    def fail(self, subject: str, finding: str, *cures: str) -> None:
        if subject not in self.failed:
            self.failed.append(subject)
        self._note("FAIL", subject, finding, *cures)

    def look(self, subject: str, expected: str, *cures: str) -> None:
        """Notes something that only the maker's eyes or ears can judge."""
        self._to_judge.append(subject)
        self._note("look", subject, expected, *cures)

    def conclude(self) -> None:
        """Sums up a run with no failure. It gives the all-clear only if no cure was printed."""
        if self._warned:
            self.say(
                f"The box will work, but badly until you apply the cure above for: {', '.join(self._warned)}."
            )
        if self._to_judge:
            self.say(f"Only you can judge: {', '.join(self._to_judge)}. If one was wrong, its cure is above.")
        if not (self._warned or self._to_judge):
            self.say("No check failed.")

    def cure(self, cure: str) -> None:
        self.say(MARGIN + cure)

    def say(self, line: str) -> None:
        print(f"{line}\n", end="", flush=True)  # in one write, since the panel's thread reports too

    def _note(self, verdict: str, subject: str, finding: str, *cures: str) -> None:
        """Prints a finding and its cures, unwrapped so that a command or a setting can be copied whole."""
        self.say(f"{verdict:6}{subject:13}{finding}")
        for cure in cures:
            self.cure(cure)
