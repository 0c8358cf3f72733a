"""How to play Hot potato."""

from sandless.gamekit.game import Page

LESSON = (
    Page("Two teams", "Sit in a ring, so that both your neighbours are in the other team."),
    Page(
        "The word",
        "Hold the box, and describe its word to your own team. Don't say it!",
        "One phone, or the box, goes round the ring. Its holder describes the word to their own team.",
    ),
    Page(
        "Buttons",
        "Green: got it. Hand it on, and don't peek.\nYellow: skip. You keep the box.",
        "Got it: hand it on. Skip: a new word, and you keep it.",
    ),
    Page(
        "A foul",
        "Said the word, or part of it? Red ends the round, as the buzzer does.",
        "Said the word, or part of it? Foul ends the round, as the buzzer does.",
    ),
    Page("The buzzer", "Nobody knows when it will go. The team that is not caught holding scores a point."),
    Page(
        "One guess", "That team then has one guess at the word, for another point. The caught team restarts."
    ),
    Page(
        "A slip?",
        "Hold red to pause. From there you can undo or quit.",
        "Anyone can tap Pause, and the host can undo.",
    ),
)
