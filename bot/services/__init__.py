"""What a person, a timer or the calendar can ask for. Nothing from here down knows discord.py."""
