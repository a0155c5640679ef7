"""What the tests of buttons' ids share."""


def read_id(routes, custom_id):
    kind, *texts = custom_id.split(":")
    button, _ = routes.presses[kind]
    return button.read(texts)


def misread(routes, table):
    """Each line of the table is an id, then the class and the fields that it must be read as."""
    wrong = []
    for line in table.strip().splitlines():
        custom_id, name, *values = line.split()
        button = read_id(routes, custom_id)
        found = {f"{field}={value!r}".replace(" ", "") for field, value in vars(button).items()}
        if type(button).__name__ != name or not found >= set(values):
            wrong.append((custom_id, button))
    return wrong
