"""These scripts make committed files: the card faces, the catalogues and the weights. The bot runs none."""
