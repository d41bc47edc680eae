"""Raub: two to four players, four cards each, counting down from 21.

A turned card offers trumps. The dealer may rob it blind; otherwise anyone may accept it, or one of up to two
more. The others follow or fold, exchange cards, and play four tricks, of which the declarer needs two and a
follower one. A seven turned first is a muss, which all must play. A deal that nobody wants is a refa, and
doubles a later one. docs/players/raub.md has the rules in full.
"""
