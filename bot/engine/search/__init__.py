"""Parts of a search on imagined deals, for games in which tricks are bid. Only a worker loads them."""
