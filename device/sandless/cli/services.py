class Services:
    def __init__(self, *_):
        pass

    def by_name(self):
        return {}
