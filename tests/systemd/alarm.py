from systemd.report import picture


def glass_of_alarm(headline):
    """The picture that a stopped box shows, as a panel gives its glass."""
    columns = picture.draw(headline)
    return bytes(column >> top & 0xFF for top in range(0, 64, 8) for column in columns)
