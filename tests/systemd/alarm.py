from tools.alarm_picture import PATH


def glass_of_alarm():
    """The picture that a stopped box shows, as a panel gives its glass."""
    rows = PATH.read_text().split()
    return bytes(
        sum((rows[top + bit][x] == "#") << bit for bit in range(8))
        for top in range(0, 64, 8)
        for x in range(128)
    )
