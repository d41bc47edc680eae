class CannotRun(Exception):
    """Its message is one sentence that says what to do."""
