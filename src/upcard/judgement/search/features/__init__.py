"""The network's inputs. A feature is something that the seat to act can see, and is true or false.

Each feature has a row of weights. `tables.py` numbers the rows, and the other files list the rows
of the features that are true: of the hand, of the bidding and of the play.

The side suits are treated alike, a card is described by how many unseen cards are above and below
it, and a rival by where it sits. So one network serves every table.
"""
