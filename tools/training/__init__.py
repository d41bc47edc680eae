"""These scripts fit the computer players' weights, from nothing and with fixed seeds."""

# Importing the bot keeps numpy to one thread, so it must come before numpy.
import bot  # noqa: F401
