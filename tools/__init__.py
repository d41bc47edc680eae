"""What makes committed files: the card faces and the catalogues. The bot never runs any of it."""
