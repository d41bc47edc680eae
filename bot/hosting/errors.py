"""The error with which a hosting command gives up."""


class CannotRun(Exception):
    """Its message is one sentence that says what to do."""
