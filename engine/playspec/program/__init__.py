"""Lower Rules to a Program: a few instructions over whole numbers and lists of them."""
