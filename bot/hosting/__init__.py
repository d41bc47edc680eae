"""The bot as a process that somebody hosts: starting, stopping, logs and health."""
