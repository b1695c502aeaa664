"""The one kind of error that users are meant to read."""


class InputError(Exception):
    """Bad input or settings. The message is shown as it is, with no traceback."""
