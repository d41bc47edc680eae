"""Call me: people ask to be pinged when a table wants players, and a lobby calls them."""
